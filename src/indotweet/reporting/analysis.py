"""The slow half of a report: predicting every row and explaining a sample. It is stored beside the page for reuse."""

import gzip
import json
import re
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from indotweet import __version__
from indotweet.config import Settings
from indotweet.config.common import Seeding
from indotweet.config.neural import Attributing
from indotweet.data.corpus import Corpus
from indotweet.data.output.claims import fingerprint
from indotweet.explanation.examples import Tweet, even_sample, shuffled_distinct
from indotweet.explanation.faithfulness import Faithfulness, Novelty, faithfulness, novelty, word_counts
from indotweet.model.interface import Model
from indotweet.progress import note
from indotweet.reporting.findings import Analysis
from indotweet.text.attribution import Attribution
from indotweet.text.masking import mask_text, mask_words, spaces_before

SAMPLE = 2000
"""The different texts explained, unless --sample is given."""
_CHECKED = 200
"""The size of the simple random sample on which completeness and faithfulness are measured."""
_NOVELTY_TEXTS = 20_000


def stored_name(model: Model, corpus: Corpus, settings: Settings) -> str:
    """The name of the file for this analysis. It changes with anything that would change the analysis."""
    numeric = None if corpus.numeric is None else corpus.numeric.to_numpy().tolist()
    rows = corpus.row.tolist(), list(corpus.text), numeric
    choices = settings.of(Attributing, Seeding), settings.precision, settings.fast, settings.mask
    return f"analysis-{fingerprint(__version__, model.digest, rows, choices)[:16]}.json.gz"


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
    texts = list(corpus.text)
    probabilities = np.asarray(model.score_corpus(corpus), float).round(6)
    predicted = probabilities.argmax(1)
    order = shuffled_distinct(predicted, copies, settings.seed)
    size = min(settings.sample or len(order), len(order))
    checked = min(_CHECKED, size)
    sample = even_sample(order, predicted, size, checked)
    sampled, rows = [texts[i] for i in sample], corpus.row[sample].tolist()

    if model.can_explain:
        # Even with --fast, the checks are made on tweets that were explained exactly.
        exact = checked if settings.fast else size
        attributions = model.attribute(sampled[:exact], rows[:exact], settings.but(fast=False))
        attributions += model.attribute(sampled[exact:], rows[exact:], settings) if exact < size else []
    else:
        note("This model cannot be explained word by word, so the report gives frequent terms only.")
        checked, exact, attributions = 0, 0, []
        for text, row, label in zip(sampled, rows, predicted[sample], strict=True):
            words = [word.written for word in model.normalizer.words(text)]
            attributions.append(Attribution(row, model.labels[label], words, [0.0] * len(words), 0.0, 0.0, 0))

    tested, counts = attributions[:checked], word_counts(texts[i] for i in order)
    return Analysis(
        probabilities,
        [_tweet(tweet, sampled[i], i < exact, settings.mask) for i, tweet in enumerate(attributions)],
        [tweet.gap for tweet in tested],
        faithfulness(tested, sampled[:checked], model.predict_proba, model.labels, counts, settings.seed),
        _novelty(model, [texts[i] for i in order[:_NOVELTY_TEXTS]]),
    )


def _tweet(attribution: Attribution, text: str, exact: bool, mask: bool) -> Tweet:
    words, scores, spaces = attribution.words, attribution.scores, spaces_before(attribution.words, text)
    if mask:
        words, scores, spaces = mask_words(words, scores, spaces)
    shown = replace(attribution, words=words, scores=[round(float(score), 4) for score in scores])
    return Tweet(**vars(shown), spaces=spaces, exact=exact)


def _novelty(model: Model, texts: list[str]) -> Novelty | None:
    if not model.vocabulary:
        return None
    # Masked first, so that no part of a name or an address can be listed as a new word.
    public = (re.sub(r"\S*•••", "", mask_text(text)) for text in texts)
    words = Counter(word for text in public for word in {w.normalized for w in model.normalizer.words(text)})
    return novelty(words, model.vocabulary)
