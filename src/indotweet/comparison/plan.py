"""What a comparison will fit. Everything that can be refused is refused here, before the first fit."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier

from indotweet.comparison.entries import Entry
from indotweet.comparison.fitting import Rows
from indotweet.comparison.folds import Split, draw_splits
from indotweet.config import Settings
from indotweet.config.comparison import results_language
from indotweet.data.columns.labels import in_reading_order
from indotweet.data.corpus import Corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.run_folder import text_keys, training_keys
from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.estimators.catalogue import MAJORITY, build
from indotweet.estimators.finetuned import FineTunedClassifier
from indotweet.estimators.params_check import check_params
from indotweet.estimators.weighting import weighting_of
from indotweet.progress import note
from indotweet.render.sentences import Sentences


@dataclass
class Plan:
    """The rows, the splits and the unfitted models."""

    settings: Settings
    corpus: Corpus
    texts: np.ndarray
    labels: list[str]
    rows: Rows
    splits: list[Split]
    entries: dict[str, Entry]
    models: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    """What a reader of the results should know. The report repeats these."""
    shared_seconds: dict[str, float] = field(default_factory=dict)
    """Time spent once for all folds, by the name of the features."""

    @property
    def encoded(self) -> list[str]:
        """The models that use the encoder."""
        return [name for name, entry in self.entries.items() if entry.is_encoded]

    @cached_property
    def say(self) -> Sentences:
        return Sentences(results_language(self.settings), "comparison")

    def weighting(self, name: str) -> str:
        """How a model weighs the classes: a value of `class_weight`, or `other`."""
        entry = self.entries[name]
        return entry.settings.class_weight if entry.is_head else weighting_of(self.models[name].classifier)

    def remark(self, key: str, **values: Any) -> None:
        """Say something now, and again in the report."""
        message = self.say(key, **values)
        note(message)
        self.notes.append(message)


def make_plan(corpus: Corpus, entries: dict[str, Entry], settings: Settings) -> Plan:
    """Draw the folds and build the models."""
    texts, written = np.asarray(corpus.text, dtype=object), np.asarray(corpus.label, dtype=object)
    labels = in_reading_order(sorted(set(written)))
    codes = pd.Index(labels).get_indexer(written)
    if len(labels) < 2:
        raise UserError(f"A comparison needs two or more labels, but found {len(labels)}. Check --label.")
    numbers = None if corpus.numeric is None else corpus.numeric.to_numpy(dtype=np.float64)
    models = {
        name: _model(one, [] if corpus.numeric is None else list(corpus.numeric)) for name, one in entries.items()
    }
    groups, keys = duplicate_groups(list(texts), corpus.group), pd.Series(text_keys(list(texts)))
    chose = keys.isin(frozenset().union(*(entry.chosen_on for entry in entries.values()))).to_numpy()
    untested = np.isin(groups, groups[chose])
    splits = draw_splits(written, groups, settings, untested)
    plan = Plan(settings, corpus, texts, labels, Rows(codes, groups, numbers), splits, entries, models)
    kinds = dict.fromkeys(entry.kind for entry in entries.values() if entry.name != MAJORITY)
    check_params(list(kinds), settings, list(texts), list(written))
    for entry in entries.values():
        if entry.name != entry.kind and not entry.is_head:
            check_params([entry.kind], entry.settings, list(texts), list(written))
    for encoder, name in {entries[name].settings.model: name for name in reversed(plan.encoded)}.items():
        _refuse_seen_rows(encoder, name, keys)
    # Fine-tuning comes last, and holds out rows of its own.
    for share in {entry.settings.valid_share for entry in entries.values() if entry.is_head}:
        for split in splits:
            _check_validation_rows(written[split.train], groups[split.train], split, share, settings.seed)
    if untested.any():
        plan.remark("note_tuned", rows=plan.say.number(int(untested.sum())))
    _remark_on(plan)
    return plan


def _model(entry: Entry, numeric: list[str]) -> Any:
    if entry.name == MAJORITY:
        return DummyClassifier(strategy="prior")
    if entry.is_head:
        return FineTunedClassifier(options=entry.settings.model_dump(exclude_unset=True))
    return build(entry.kind, entry.settings, numeric)


def _refuse_seen_rows(encoder: str, name: str, keys: pd.Series) -> None:
    if count := keys.isin(training_keys(encoder)).sum():
        raise UserError(
            f"{encoder} was fine-tuned on {count:,} of these {len(keys):,} rows, so "
            f"{name} would be tested on labels that its encoder has already seen. "
            "Pass the pretrained encoder as --model, or compare on other rows."
        )


def _check_validation_rows(labels: np.ndarray, groups: np.ndarray, split: Split, share: float, seed: int) -> None:
    try:
        hold_out(labels, groups, share, seed)
    except UserError as error:
        raise UserError(f"Fine-tuning cannot hold validation rows out of fold {split.fold}. {error}") from None


def _remark_on(plan: Plan) -> None:
    sizes, number = np.bincount(plan.rows.groups), plan.say.number
    if together := int(sizes[sizes > 1].sum()):
        key = "note_copies" if plan.corpus.group is None else "note_groups"
        plan.remark(key, rows=number(together), groups=number(int((sizes > 1).sum())))
    blind = [name for name, model in plan.models.items() if name != MAJORITY and not getattr(model, "numeric", None)]
    if plan.rows.numbers is not None and blind:
        plan.remark("note_text_alone", models=", ".join(blind))
    weightings = {name: plan.weighting(name) for name in plan.entries if name != MAJORITY}
    (usual, _), *others = Counter(weightings.values()).most_common()
    said = plan.say.texts["weightings"]
    plan.remark("note_weights_most" if others else "note_weights_all", how=said[usual])
    for kind, _ in others:
        models = ", ".join(name for name in weightings if weightings[name] == kind)
        plan.remark("note_weights_of", how=said[kind], models=models)
    if not plan.settings.test_share and (rarest := np.bincount(plan.rows.codes).min()) < 3 * plan.settings.folds:
        plan.remark("note_rare", rows=rarest)
