"""The answers on filled-in sheets, once it is clear that they are a random draw from the corpus."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp

from indotweet.data.columns.finding import listed
from indotweet.data.columns.labels import CANNOT_TELL, label_key
from indotweet.data.corpus import Corpus
from indotweet.data.formats.grid import counted
from indotweet.data.label_sheets.returned import locate, read_returned
from indotweet.errors import UserError
from indotweet.progress import note

NOT_CHANCE = 1e-5
"""A sheet is refused as not random only if a random one would look so odd less often than this."""
_LONG_GAP = 10
"""This many blanks in a row are where one person stopped and another began, not tweets that were too hard."""
_SIZE_TOLERANCE = 0.005
"""A few rows added or deleted since the draw move no share by more than this."""


@dataclass(frozen=True)
class Answers:
    """What people said of some rows. The fields are those of `Checked`."""

    rows: np.ndarray
    truth: np.ndarray
    skipped: int = 0
    unreached: int = 0
    disputed: int = 0


def read_sheets(
    sheets: Any,
    corpus: Corpus,
    labels: Sequence[str],
    names: Mapping[str, str] | None = None,
    everything: Corpus | None = None,
) -> Answers:
    """Read one filled-in sheet or a list of them, and refuse any that cannot check `corpus`.

    `corpus` holds only rows with a text, `labels` are the model's, and `names` is the `label_names` setting. If
    `corpus` also leaves out texts that the model cannot read, `everything` is the file as read. A sheet is drawn from
    that, and its rows that were left out are passed over.
    """
    lines = read_returned(sheets, names)
    for _, sheet in lines.groupby("sheet"):
        _refuse_unfit(sheet)
    lines["truth"] = _classes(lines, labels)
    source = corpus if everything is None else everything.take(everything.has_text)
    lines["position"] = pd.Index(corpus.row).get_indexer(source.row[locate(lines, source)])
    _refuse_other_corpus(lines, source)
    lines = lines[lines["position"] >= 0].copy()

    given = lines[lines["answered"]]
    # The commonest answer stands, and in a tie the first. Leaving such rows out would drop the hardest tweets.
    votes = given.groupby(["position", "truth"])["truth"].transform("size")
    answers = given.iloc[np.argsort(-votes.to_numpy(), kind="stable")].groupby("position")["truth"].first()
    disputed = int(given.groupby("position")["truth"].nunique().gt(1).sum())

    lines["done"] = lines["position"].isin(answers.index)
    _refuse_sorted(lines, corpus)
    skipped = np.unique([row for _, sheet in lines.groupby("sheet") for row in _skipped(sheet)]).astype(int)
    unreached = lines["position"].nunique() - len(answers) - len(skipped)
    if disputed:
        note(
            f"Colleagues differ on {counted(disputed, 'row')}. The commonest answer stands, or else the first sheet's."
        )
    if len(skipped):
        note(
            f"{counted(len(skipped), 'row')} left blank between answered ones, such as row {corpus.row[skipped[0]]}. "
            f'Like "{CANNOT_TELL["en"]}", such tweets are in no share. Fill them in if you can.'
        )
    truth = pd.concat([answers, pd.Series(-1, skipped)]).sort_index()
    return Answers(truth.index.to_numpy(int), truth.to_numpy(int), len(skipped), unreached, disputed)


def _refuse_unfit(sheet: pd.DataFrame) -> None:
    name = sheet["name"].iloc[0]
    if sheet["for_training"].any():
        raise UserError(
            f"--checked needs rows drawn at random, but {name} is marked as drawn for training only, so shares from it "
            "would be wrong. Train on it, and draw a sheet to check with `indotweet sample FILE --out check.xlsx`."
        )
    if not sheet["answered"].any():
        raise UserError(f"No row of {name} has a label yet. Fill in its label column, save it, and try again.")


def _classes(lines: pd.DataFrame, labels: Sequence[str]) -> pd.Series:
    index = {label_key(label): number for number, label in enumerate(labels)}
    classes = lines["label"].dropna().map(lambda label: index.get(label_key(label), -1))
    if len(unknown := lines.loc[classes.index[classes < 0]]):
        first = unknown.iloc[0]
        raise UserError(
            f"The model's classes are {listed(labels)}, but {first['name']} also has "
            f"{listed([repr(label) for label in unknown['label'].unique()])}, first beside {first['text'][:40]!r}. "
            f'Correct the sheet, or say which class is meant, as in --label-names "{first["label"]}={labels[0]}". '
            "If it is a new class, train a model that has it."
        )
    return classes.reindex(lines.index, fill_value=-1).astype(int)


def _refuse_other_corpus(lines: pd.DataFrame, corpus: Corpus) -> None:
    """Rows drawn from last month's file, or from one without its duplicates, are all in this file and still unfit."""
    other = lines[lines["drawn_from"].gt(0) & (abs(lines["drawn_from"] / len(corpus) - 1) > _SIZE_TOLERANCE)]
    if len(other):
        raise UserError(
            f"{other['name'].iloc[0]} was drawn from {other['drawn_from'].iloc[0]:,} tweets, but {corpus.name} has "
            f"{len(corpus):,}, so it is no random sample of them. Report on the file that it was drawn from, or draw "
            "a new sheet from this one with `indotweet sample`."
        )


def _refuse_sorted(lines: pd.DataFrame, corpus: Corpus) -> None:
    """The top half of a sheet is random. The top half of a sheet that was sorted first, or of the corpus, is not."""
    rows = lines.drop_duplicates("position")
    done, alphabetical = rows["done"].to_numpy(), rows["text"].str.casefold().rank().to_numpy()
    pairs = {
        f"come from one part of {corpus.name}": (rows["position"].to_numpy()[done], np.arange(len(corpus))),
        "come from one part of the alphabet": (alphabetical[done], alphabetical[~done]),
    }
    for finding, (ours, others) in pairs.items():
        if min(len(ours), len(others)) > 1 and ks_2samp(ours, others, method="asymp").pvalue < NOT_CHANCE:
            raise UserError(
                f"--checked needs rows drawn at random, but those labelled in {listed(list(lines['name'].unique()))} "
                f"mostly {finding}, so shares from them would be wrong. If the sheet was sorted before it was filled "
                "in, fill in the rest. Otherwise draw one with `indotweet sample`."
            )


def _skipped(sheet: pd.DataFrame) -> np.ndarray:
    """The positions of the blanks that someone passed over: short runs of them, with an answer further down."""
    done = sheet["done"].to_numpy()
    run = np.cumsum(done)
    passed = ~done & (run < run[-1]) & (np.bincount(run, ~done)[run] < _LONG_GAP)
    return sheet["position"].to_numpy()[passed]
