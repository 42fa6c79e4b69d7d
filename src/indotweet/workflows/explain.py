"""Find the words that drive each class, and draw their clouds."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.config.common import Hardware, Seeding, Shortcuts
from indotweet.config.neural import Attributing
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.output.claims import claim_folder, fingerprint
from indotweet.errors import UserError
from indotweet.explanation.clouds import write_clouds
from indotweet.explanation.terms import term_table, tweet_terms
from indotweet.model.interface import Model, load
from indotweet.progress import is_first_process, note
from indotweet.render.style import class_colors
from indotweet.text.attribution import Attribution

if TYPE_CHECKING:
    from indotweet.neural.attribution.explainer import Explainer

FEWEST_FOR_FAST = 300
"""Below this, a term's tweets are too few for their errors to average out, and the saving is seconds."""
LEADING_TERMS = 30
SHARE_IN_FULL, MOST_IN_FULL = 0.2, 1500


def explain(run: str | Path | Model, source: Any, out: str | Path | None = None, **options: Any) -> pd.DataFrame | None:
    """Return the term table, and write it to `out` with the attributions and the clouds."""
    from indotweet.neural.attribution.explainer import Explainer

    settings = resolve(**options)
    corpus = _to_explain(read_corpus(source, settings, labels="ignore"), settings)
    model = load(run, **options)
    settings = model.reading(settings)
    class_colors(model.labels, settings.colors)
    explainer = Explainer(model.neural, settings)
    recipe = settings.of(Attributing, Hardware, Shortcuts, Seeding)
    job = fingerprint(model.digest, corpus.digest(), recipe, explainer.tokens.max_length)
    with claim_folder(out, settings, job, stale=["cloud_attribution_*", "cloud_frequency_*"]) as claim:
        if claim.finished:
            return None
        found = attribute_corpus(explainer, corpus, settings, claim.work if out else None)
        if not is_first_process():
            return None
        recorded = _recorded(found, claim.results / "attributions.jsonl", settings)
        table = term_table(recorded, settings)
        if out:
            write_clouds(table, model.labels, claim.results, settings)
        return table.reset_index(drop=True)


def _to_explain(corpus: Corpus, settings: Settings) -> Corpus:
    written = corpus.has_text
    if not written.any():
        raise UserError(f"No row of {corpus.name} has text. Name the right column with --text.")
    if not written.all():
        note(f"{(~written).sum():,} rows have no text, and are not explained.")
    distinct = corpus.text[written].drop_duplicates()
    if 0 < settings.sample < len(distinct):
        note(f"Explaining a random {settings.sample:,} of the {len(distinct):,} distinct texts.")
        written = corpus.text.isin(distinct.sample(settings.sample, random_state=settings.seed))
    return corpus.take(written)


def attribute_corpus(
    explainer: "Explainer", corpus: Corpus, settings: Settings, folder: Path | None = None
) -> Iterator[tuple[Attribution, bool]]:
    """Do the work, then give each row's attribution and whether it was explained in full.

    With `fast`, every text gets a rough path, and then those that the leading terms depend on most get a full one.
    """
    texts, rows = corpus.text.tolist(), corpus.row.tolist()
    rough = settings.fast and corpus.text.nunique() >= FEWEST_FOR_FAST
    results = explainer.results(texts, rough, folder)
    if not rough:
        return ((attribution, True) for attribution in explainer.attributions(texts, rows, results))

    terms = term_table(explainer.attributions(texts, rows, results), settings).query("rank <= 2 * @LEADING_TERMS")
    # A term's place among the leaders is least sure when few tweets hold it, and when it is near the edge.
    doubts = 1 / terms["tweets"] / (1 + ((terms["rank"] - LEADING_TERMS) / 8) ** 2)
    doubt = dict(zip(zip(terms["label"], terms.index, strict=True), doubts, strict=True))
    stakes = [
        sum(doubt.get((tweet.target, term), 0.0) for term in tweet_terms(tweet, settings))
        for tweet in explainer.attributions(texts, rows, results)
    ]
    ranked = corpus.text.iloc[np.argsort(-np.array(stakes), kind="stable")].drop_duplicates()
    chosen = corpus.text.isin(ranked[: min(int(SHARE_IN_FULL * len(ranked)), MOST_IN_FULL)]).to_numpy()
    again = corpus.take(chosen)
    full = explainer.attributions(
        again.text.tolist(), again.row.tolist(), explainer.results(again.text.tolist(), folder=folder)
    )
    return (
        (next(full), True) if redone else (tweet, False)
        for tweet, redone in zip(explainer.attributions(texts, rows, results), chosen, strict=True)
    )


def _recorded(found: Iterable[tuple[Attribution, bool]], path: Path, settings: Settings) -> Iterator[Attribution]:
    """Pass the attributions on, writing those explained in full to `path`."""
    written = complete = 0
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for attribution, in_full in found:
            if in_full:
                file.write(json.dumps(vars(attribution), ensure_ascii=False) + "\n")
                written, complete = written + 1, complete + (attribution.gap <= settings.tolerance)
            yield attribution
    note(f"{complete:,} of the {written:,} rows explained in full have a gap within {settings.tolerance:.0%}.")


def describe(terms: pd.DataFrame) -> str:
    leading = terms[(terms["rank"] <= 10) & (terms["weight"] > 0)]
    return "\n".join(f"{label}: {', '.join(rows['term'])}" for label, rows in leading.groupby("label"))
