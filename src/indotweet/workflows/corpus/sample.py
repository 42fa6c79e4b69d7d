"""`indotweet sample`: draw rows into a sheet for a person to label."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.data.columns.finding import listed
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.formats.grid import counted
from indotweet.data.label_sheets.blank import blank_sheet, write_sheet
from indotweet.data.label_sheets.drawing import at_random, classes_to_offer, worth_learning
from indotweet.data.label_sheets.returned import locate, read_returned
from indotweet.data.output.claims import Job, claim_file
from indotweet.data.output.tables import check_table_path
from indotweet.errors import UserError
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.statistics.checked_shares import FEWEST, wilson

_CANDIDATES = 20_000
"""A training sheet is chosen from this many different texts, so that a huge corpus takes no longer."""


@dataclass(repr=False)
class Sheet:
    """Rows to label, and where they were written."""

    table: pd.DataFrame
    labels: list[str]
    path: Path | None
    random_rows: int
    """Those of this sheet and of the earlier ones. 0 for a training sheet."""
    corpus_rows: int

    @property
    def margin(self) -> float:
        """How far the 95% range of a share near a half will reach each way, even if the model is of no help."""
        unchecked = 1 - self.random_rows / self.corpus_rows
        return float(wilson(0.5, self.random_rows / unchecked)[1] - 0.5) if 0 < unchecked < 1 else unchecked

    def __repr__(self) -> str:
        return describe(self)


def sample(
    source: Any, out: str | Path | None = None, *, run: str | Path | Model | None = None, **options: Any
) -> Sheet:
    """Draw `rows` tweets at random, or with `for_training` those that the model `run` would learn most from."""
    settings, path = resolve(**options), None if out is None else Path(out)
    if settings.for_training and run is None:
        raise UserError("--for-training picks the rows that a model would learn most from. Name the model with --run.")
    if path:
        check_table_path(path)

    with claim_file(path, settings, Job("sample", [source, run, *settings.skip])) if path else nullcontext() as claim:
        model = None if run is None else load(run, **options)
        if model and settings.for_training:
            settings = model.reading(settings)
        asked = settings.labels or (model.labels if model else [])
        everything = read_corpus(source, settings, labels="ignore" if asked else "optional")
        corpus = everything.take(everything.has_text)
        labels = classes_to_offer(asked, corpus.label, settings.lang)
        earlier = _earlier_rows(corpus, settings)
        if model and settings.for_training:
            drawn, random_rows = _for_training(model, corpus, earlier, settings), 0
        else:
            drawn = at_random(np.setdiff1d(np.arange(len(corpus)), earlier), settings.rows, settings.seed)
            random_rows = len(drawn) + len(earlier)
        if not len(drawn):
            raise UserError(f"{corpus.name} has no tweet left to draw. Check --text, and any --skip.")
        drawn_from = None if settings.for_training else len(corpus)
        table = blank_sheet(corpus.row[drawn], corpus.text.iloc[drawn].tolist(), drawn_from, settings.lang)
        if claim and path:
            write_sheet(table, labels, settings.lang, claim.results / path.name)
    return Sheet(table, labels, path, random_rows, len(corpus))


def _earlier_rows(corpus: Corpus, settings: Settings) -> np.ndarray:
    if not settings.skip:
        return np.empty(0, int)
    lines = read_returned(settings.skip)
    # Keeping a training sheet's rows out of a random draw would keep out the hardest tweets.
    return np.unique(locate(lines if settings.for_training else lines[~lines["for_training"]], corpus))


def _for_training(model: Model, corpus: Corpus, earlier: np.ndarray, settings: Settings) -> np.ndarray:
    """One row for each text that neither the model nor an earlier sheet has had, shuffled to give nothing away."""
    texts = corpus.text.tolist()
    copies = duplicate_groups(texts)
    numbers, firsts = np.unique(copies, return_index=True)
    new = firsts[~np.isin(numbers, [*copies[earlier], *copies[model.has_seen(texts)]])]
    pool = at_random(new, min(len(new), max(_CANDIDATES, settings.rows)), settings.seed)
    if not len(pool):
        return pool
    best = pool[worth_learning(model.score_corpus(corpus.take(pool)), settings.rows)]
    return at_random(best, settings.rows, settings.seed)


def describe(sheet: Sheet) -> str:
    """What was drawn, what it will buy, and what to do next."""
    name = sheet.path or "the sheet"
    lines = [f"{counted(len(sheet.table), 'row')} to label as {listed(sheet.labels)}: {name}"]
    if not sheet.random_rows:
        lines.append("They are for training only. They are not random, so `report --checked` will refuse them.")
    elif sheet.random_rows < FEWEST:
        lines.append(f"That is too few to give a share a range, which takes {FEWEST} rows. Draw more with --rows.")
    else:
        lines += [
            f"With {sheet.random_rows:,} rows labelled, each share's 95% range will be at most about "
            f"±{100 * sheet.margin:.1f} points. A good model narrows it further.",
            f"Then pass --checked {name} to `indotweet report`. To draw more rows later, pass --skip {name} here.",
        ]
    return "\n".join(lines)
