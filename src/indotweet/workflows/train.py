"""Fine-tune an encoder, or fit a baseline, and write the run."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from indotweet.config import Settings, resolve
from indotweet.config.common import Hardware
from indotweet.data import run_folder
from indotweet.data.corpus import Corpus, read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.output.claims import Job, claim_folder, fingerprint
from indotweet.data.run_folder import model_location, text_keys, training_keys
from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build
from indotweet.estimators.finetuned import head_settings
from indotweet.estimators.params_check import check_params
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.model.training import RECIPE, fit_baseline, fit_encoder, write_run
from indotweet.progress import is_first_process, note
from indotweet.statistics.metrics import score
from indotweet.workflows import evaluate

TEXT_ALONE: dict[str, Any] = {"label": None, "label_names": {}, "group": None, "date": None, "numeric": []}
"""An unlabelled file need not have the training file's other columns."""
GUESSES_A_LABEL = 10
"""The most unlabelled rows used for each labelled one, so that a huge file does not make training long."""


def train(
    source: Any,
    out: str | Path | None = None,
    *,
    valid: Any = None,
    test: Any = None,
    unlabelled: Any = None,
    **options: Any,
) -> Model | None:
    """Train on labelled tweets and return the model. `valid`, `test` and `unlabelled` take whatever `source` does.

    Only the first process of a distributed job gets the model.
    """
    settings = resolve(**options)
    held_out = {"valid": settings.valid if valid is None else valid, "test": settings.test if test is None else test}
    unlabelled = settings.unlabelled if unlabelled is None else unlabelled
    settings = settings.but(unlabelled=_location(unlabelled), **{name: _location(x) for name, x in held_out.items()})
    if settings.baseline:
        if unlabelled is not None:
            raise UserError("--unlabelled trains an encoder, which --baseline does not. Leave one of them out.")
        build(settings.baseline, settings)
    elif settings.params:
        check_params([head := f"finetune:{settings.activation}"], settings, [], [])
        settings = head_settings(head, settings)
    corpus = read_corpus(source, settings, labels="required").labelled()
    labels = _labels(corpus)
    given = {
        split: read_corpus(rows, settings, labels="required").labelled()
        for split, rows in held_out.items()
        if rows is not None
    }
    learned = training_keys(settings.model)
    splits, groups, left_out = _split(corpus, given, learned, settings)
    truth = {split: evaluate.label_indices(rows, labels) for split, rows in splits.items()}
    digests = {split: rows.digest() for split, rows in splits.items()}
    extra = None
    if unlabelled is not None:
        extra = _to_guess(read_corpus(unlabelled, settings.but(**TEXT_ALONE), labels="ignore"), splits, settings)
        digests["unlabelled"] = extra.digest()

    # An interrupted run may be finished on other hardware.
    work = fingerprint(settings.of(*(group for group in RECIPE if group is not Hardware)), digests)
    job = Job("train", [source, model_location(settings.model)], run_folder.FILES, work)
    with claim_folder(out, settings, job) as claim:
        if claim.finished:
            return load(str(out), device=settings.device)
        note(f"Training on {len(splits['train']):,} rows, with {len(splits['valid']):,} for validation.")
        names = {split: np.array(labels, object)[indices].tolist() for split, indices in truth.items()}
        if settings.baseline:
            model = fit_baseline(splits["train"], names["train"], groups, settings)
        else:
            model = fit_encoder(splits, names, extra, settings, claim if out else None)
        if not is_first_process():
            return None

        assert model.metrics and model.manifest
        model.record.seen = {*learned, *text_keys([*splits["train"].text, *splits["valid"].text])}
        model.manifest["data"] = {"sha256": corpus.digest(), "splits": digests}
        for split in ("valid", "test"):
            if split in splits:
                model.metrics[split] = score(truth[split], model.score_corpus(splits[split]), labels)
                model.metrics[split] |= {"held_out": True, "also_in_training": left_out.get(split, 0)}
        _warn_of_collapse(model.metrics["valid"])
        if out:
            write_run(model, {split: rows for split, rows in splits.items() if split not in left_out}, claim.results)
    model.name = str(out) if out else None
    return model


def _split(
    corpus: Corpus, given: dict[str, Corpus], learned: set[str], settings: Settings
) -> tuple[dict[str, Corpus], np.ndarray | None, dict[str, int]]:
    """The splits, the training rows' groups if they were needed, and the rows left out of each `given` split."""
    splits, left_out, groups = {"train": corpus}, {}, None

    def add_unseen(split: str) -> None:
        rows = given[split]
        seen = _copies(rows, splits["train"]) | np.array([key in learned for key in text_keys(rows.text.tolist())])
        note(f"{seen.sum():,} of the {len(rows):,} rows of {rows.name} also occur in training, and are not scored.")
        if not seen.all():
            splits[split], left_out[split] = rows.take(~seen), int(seen.sum())

    if "valid" in given:
        add_unseen("valid")
    if "valid" not in splits:
        groups = duplicate_groups(corpus.text, corpus.group)
        kept, held = hold_out(corpus.label, groups, settings.valid_share, settings.seed)
        splits, groups = {"train": corpus.take(kept), "valid": corpus.take(held)}, groups[kept]
        if learned and not learned.isdisjoint(text_keys(splits["valid"].text.tolist())):
            raise UserError(
                f"{settings.model} was fine-tuned on rows of {corpus.name}, so validation rows taken from there would "
                "flatter it. Pass the pretrained encoder as --model, or rows that it has not seen as --valid."
            )
    if "test" in given:
        add_unseen("test")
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


def _warn_of_collapse(metrics: dict[str, Any]) -> None:
    predicted = np.flatnonzero(np.sum(metrics["confusion"], axis=0))
    if len(predicted) == 1:
        note(
            f"Warning: this model is of no use. It predicts {metrics['labels'][predicted[0]]!r} for every validation "
            "row. Train with more --epochs or more labelled rows, or with another --learning-rate."
        )


def describe(model: Model) -> str:
    metrics = model.metrics or {}
    scores = [f"{split}: {evaluate.scores_table(metrics[split])}\n" for split in ("valid", "test") if split in metrics]
    extras = [Path(model_location(str(model.name)), name) for name in ("rules.txt", "information_gain.csv")]
    return "\n".join([*scores, f"The run is in {model.name}", *(f"See {path}" for path in extras if path.exists())])
