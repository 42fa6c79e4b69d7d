"""The rows of a training: read, checked, and split so that no held-out row is a copy of one that is learned."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.run_folder import text_keys
from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.progress import note

TEXT_ALONE: dict[str, Any] = {"label": None, "label_names": {}, "group": None, "date": None, "numeric": []}
"""An unlabelled file need not have the training file's other columns."""
GUESSES_A_LABEL = 10
"""The most unlabelled rows used for each labelled one, so that a huge file does not make training long."""


@dataclass(frozen=True)
class TrainingRows:
    """What a model learns from and is scored on."""

    labels: list[str]
    splits: dict[str, Corpus]
    """`train`, `valid` and perhaps `test`."""
    truth: dict[str, np.ndarray]
    """Each split's labels, as places in `labels`."""
    groups: np.ndarray | None
    """The training rows' `duplicate_groups`, if splitting needed them."""
    left_out: dict[str, int]
    """For each split that came from a file of its own, the rows dropped as copies."""
    unlabelled: Corpus | None
    digests: dict[str, Any]
    """The hashes of the training file and of each split."""

    def training_groups(self) -> np.ndarray:
        """The training rows' `duplicate_groups`, numbered from 0."""
        rows = self.splits["train"]
        return duplicate_groups(rows.text, rows.group) if self.groups is None else pd.factorize(self.groups)[0]


def other_files(settings: Settings, **given: Any) -> tuple[Settings, dict[str, Any]]:
    """The `valid`, `test` and `unlabelled` rows, from an argument or else a setting, and settings that record them."""
    sources = {name: getattr(settings, name) if rows is None else rows for name, rows in given.items()}
    if settings.baseline and sources["unlabelled"] is not None:
        raise UserError("--unlabelled trains an encoder, which --baseline does not. Leave one of them out.")
    if settings.test_share and sources["test"] is not None:
        note("--test-share is not used, since there is a --test file.")
        settings = settings.but(test_share=None)
    settings = settings.but(**{name: _location(rows) for name, rows in sources.items()})
    return settings, {name: rows for name, rows in sources.items() if rows is not None}


def read_rows(source: Any, others: dict[str, Any], learned: set[str], settings: Settings) -> TrainingRows:
    """`others` come from `other_files`. `learned` are the `text_keys` that the encoder was already fine-tuned on."""
    corpus = read_corpus(source, settings, labels="required").labelled()
    labels = _labels(corpus)
    given: dict[str, Corpus] = {
        split: read_corpus(others[split], settings, labels="required").labelled()
        for split in ("valid", "test")
        if split in others
    }
    splits, groups, left_out = _split(corpus, given, learned, settings)
    truth = {split: label_indices(rows, labels) for split, rows in splits.items()}
    digests, extra = {split: rows.digest() for split, rows in splits.items()}, None
    if "unlabelled" in others:
        tweets = read_corpus(others["unlabelled"], settings.but(**TEXT_ALONE), labels="ignore")
        extra = _to_guess(tweets, splits, settings)
        digests["unlabelled"] = extra.digest()
    return TrainingRows(labels, splits, truth, groups, left_out, extra, {"sha256": corpus.digest(), "splits": digests})


def label_indices(corpus: Corpus, labels: Sequence[str]) -> np.ndarray:
    """Each row's place among a model's labels. Letter case may differ from one file to the next."""
    assert corpus.label is not None
    known = {label.casefold(): index for index, label in enumerate(labels)}
    indices = corpus.label.str.casefold().map(known)
    if indices.isna().any():
        unknown = sorted(set(corpus.label[indices.isna()]))
        raise UserError(
            f"The model's labels are {', '.join(labels)}, but {corpus.name} also has {', '.join(unknown[:8])}. "
            f"Say which is which, as in --label-names {unknown[0]}={labels[0]}, or remove those rows."
        )
    return indices.to_numpy(int)


def _split(
    corpus: Corpus, given: dict[str, Corpus], learned: set[str], settings: Settings
) -> tuple[dict[str, Corpus], np.ndarray | None, dict[str, int]]:
    """The splits, the training rows' groups if they were needed, and the rows left out of each `given` split."""
    splits, left_out, groups = {"train": corpus}, {}, None

    def add_unseen(split: str, *others: Corpus) -> None:
        rows = given[split]
        seen = _copies(rows, *others) | np.array([key in learned for key in text_keys(rows.text.tolist())])
        note(f"{seen.sum():,} of the {len(rows):,} rows of {rows.name} also occur in training, and are not scored.")
        if not seen.all():
            splits[split], left_out[split] = rows.take(~seen), int(seen.sum())

    def split_off(split: str, share: float) -> None:
        nonlocal groups
        rows = splits["train"]
        groups = duplicate_groups(rows.text, rows.group) if groups is None else groups
        kept, held = hold_out(rows.label, groups, share, settings.seed)
        splits["train"], splits[split], groups = rows.take(kept), rows.take(held), groups[kept]
        if learned and not learned.isdisjoint(text_keys(splits[split].text.tolist())):
            raise UserError(
                f"{settings.model} was fine-tuned on rows of {corpus.name}, so rows held out from there would "
                f"flatter it. Pass the pretrained encoder as --model, or rows that it has not seen as --{split}."
            )

    if settings.test_share:
        split_off("test", settings.test_share)
    if "valid" in given:
        add_unseen("valid", corpus)
    if "valid" not in splits:
        split_off("valid", settings.valid_share)
    if "test" in given:
        add_unseen("test", splits["train"])
    return splits, groups, left_out


def _to_guess(tweets: Corpus, splits: dict[str, Corpus], settings: Settings) -> Corpus:
    """A random few of the different texts that are no copy of a labelled row."""
    fresh = np.flatnonzero(tweets.has_text & ~tweets.text.duplicated() & ~_copies(tweets, *splits.values()))
    if not len(fresh):
        raise UserError(f"Every text of {tweets.name} is labelled already. Give --unlabelled more, or leave it out.")
    kept = np.sort(np.random.default_rng(settings.seed).permutation(fresh)[: GUESSES_A_LABEL * len(splits["train"])])
    note(f"Unlabelled: using {len(kept):,} of the {len(fresh):,} texts that are no copies of labelled ones.")
    return tweets.take(kept)


def _copies(rows: Corpus, *others: Corpus) -> np.ndarray:
    """A mask of the `rows` that are a copy or near copy of a row of the `others`."""
    groups = duplicate_groups([text for corpus in (rows, *others) for text in corpus.text])
    return np.isin(groups[: len(rows)], groups[len(rows) :])


def _location(rows: Any) -> str | None:
    """What `config.yaml` records of a held-out set, so that it can repeat the run from any folder."""
    if not isinstance(rows, str | os.PathLike):
        return None
    return str(path.resolve() if (path := Path(rows).expanduser()).exists() else rows)


def _labels(corpus: Corpus) -> list[str]:
    assert corpus.label is not None
    labels = sorted(set(corpus.label))
    if len(labels) < 2:
        raise UserError(
            f"Training needs two or more labels, but every row of {corpus.name} is {labels[0]!r}. "
            "Add rows of another class, or name the right column with --label."
        )
    return labels
