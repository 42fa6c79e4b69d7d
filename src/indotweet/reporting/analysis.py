"""The slow half of a report: predicting every row and explaining a sample. It is stored beside the page for reuse."""

import gzip
import json
import zlib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np

from indotweet.config import Settings
from indotweet.data.corpus import Corpus
from indotweet.data.output.claims import fingerprint
from indotweet.explanation import pipeline
from indotweet.explanation.examples import Tweet, shuffled_distinct
from indotweet.explanation.faithfulness import Faithfulness, faithfulness, word_counts
from indotweet.model.interface import Model
from indotweet.progress import note
from indotweet.reporting.findings import Analysis
from indotweet.statistics.novelty import Novelty

SAMPLE = 2000
"""The different texts explained, unless --sample is given."""


def stored_name(model: Model, corpus: Corpus, settings: Settings) -> str:
    """The name of the file for this analysis. It changes with anything that would change the analysis."""
    key = fingerprint(pipeline.explanation_key(model, corpus, settings), settings.mask)
    return f"analysis-{key[:16]}.json.gz"


def save_analysis(analysis: Analysis, path: Path) -> None:
    """Write gzipped JSON, which holds no text but that of `analysis.tweets`."""
    data = asdict(analysis) | {"probabilities": analysis.probabilities.tolist()}
    path.write_bytes(gzip.compress(json.dumps(data).encode(), compresslevel=5, mtime=0))


def stored_analysis(folder: Path, name: str) -> Analysis | None:
    """The analysis of this name that any report in `folder` left. A damaged one is passed over."""
    for path in sorted(folder.glob(f"*_files/{name}")):
        with suppress(OSError, EOFError, ValueError, zlib.error):
            data = json.loads(gzip.decompress(path.read_bytes()))
            note(f"Reusing the predictions and attributions stored in {path.parent}.")
            return Analysis(
                np.array(data["probabilities"]),
                [Tweet(**tweet) for tweet in data["tweets"]],
                data["gaps"],
                data["faithfulness"] and Faithfulness(**data["faithfulness"]),
                data["novelty"] and Novelty(**data["novelty"]),
            )
    return None


def analyse(model: Model, corpus: Corpus, copies: np.ndarray, settings: Settings) -> Analysis:
    """Predict every row of `corpus`, explain a sample of its different texts, and check those explanations."""
    probabilities = np.asarray(model.score_corpus(corpus), float).round(6)
    different = corpus.text.iloc[shuffled_distinct(copies, settings.seed)]
    novelty = model.novelty(different)
    if not model.can_explain:
        note("This model cannot be explained word by word, so the report gives frequent terms only.")
        return Analysis(probabilities, [], [], None, novelty)

    chosen, random = pipeline.choose(corpus, probabilities.argmax(1).__getitem__, settings)
    texts = dict(zip(chosen.row.tolist(), chosen.text, strict=True))
    found = dict(zip(texts, pipeline.attribute(model, chosen, corpus, settings), strict=True))
    # Even with --fast, the checks are made on tweets that were explained exactly.
    rough = [row for row in random if not found[row][1]]
    tested = [found[row][0] for row in random if found[row][1]]
    tested += model.explain([texts[row] for row in rough], rough)
    originals = [texts[tweet.row] for tweet in tested]
    return Analysis(
        probabilities,
        [pipeline.as_shown(found[row], texts[row], settings) for row in chosen.row[~chosen.text.duplicated()]],
        [tweet.gap for tweet in tested],
        faithfulness(tested, originals, model.predict_proba, model.labels, word_counts(different), settings.seed),
        novelty,
    )
