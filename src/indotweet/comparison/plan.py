"""What a comparison will fit. Everything that can be refused is refused here, before the first fit."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier

from indotweet.comparison.fitting import Rows
from indotweet.comparison.folds import Split, draw_splits
from indotweet.config import Settings
from indotweet.data.corpus import Corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.run_folder import text_keys, training_keys
from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.estimators.catalogue import HEADS, MAJORITY, build, expand, look_up
from indotweet.estimators.finetuned import FineTunedClassifier, head_settings
from indotweet.estimators.params_check import check_params
from indotweet.progress import note


@dataclass
class Plan:
    """The rows, the splits and the unfitted models."""

    settings: Settings
    corpus: Corpus
    texts: np.ndarray
    labels: list[str]
    rows: Rows
    splits: list[Split]
    models: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    """What a reader of the results should know. The report repeats these."""
    shared_seconds: dict[str, float] = field(default_factory=dict)
    """Time spent once for all folds, by the name of the features."""

    @property
    def encoded(self) -> list[str]:
        """The models that use the encoder."""
        return [name for name in self.models if name.startswith(("bert:", "finetune:"))]

    def remark(self, message: str) -> None:
        """Say something now, and again in the report."""
        note(message)
        self.notes.append(message)


def choose_models(settings: Settings) -> list[str]:
    """The names to compare, checked, with the majority class last."""
    if settings.baseline:
        raise UserError(f"--baseline is for train. To compare, pass --models {settings.baseline}.")
    names = [name for name in expand(settings.models) if name != MAJORITY]
    if not names:
        raise UserError("Expected a model besides the majority class, which is always there. Try --models tfidf:lr.")
    for name in names:
        if name not in HEADS:
            look_up(name)
    return [*names, MAJORITY]


def make_plan(corpus: Corpus, names: list[str], settings: Settings) -> Plan:
    """Draw the folds and build the models."""
    texts, written = np.asarray(corpus.text, dtype=object), np.asarray(corpus.label, dtype=object)
    labels = pd.Index(np.unique(written))
    labels = labels[np.argsort(pd.to_numeric(labels, errors="coerce").to_numpy(), kind="stable")]  # 2 comes before 10.
    codes = labels.get_indexer(written)
    if len(labels) < 2:
        raise UserError(f"A comparison needs two or more labels, but found {len(labels)}. Check --label.")
    numbers = None if corpus.numeric is None else corpus.numeric.to_numpy(dtype=np.float64)
    models = {name: _model(name, settings, [] if corpus.numeric is None else list(corpus.numeric)) for name in names}
    groups = duplicate_groups(list(texts), corpus.group)
    splits = draw_splits(written, groups, settings)
    plan = Plan(settings, corpus, texts, labels.tolist(), Rows(codes, groups, numbers), splits, models)
    check_params([name for name in names if name != MAJORITY], settings, list(texts), list(written))
    if plan.encoded:
        _refuse_seen_rows(plan)
    # Fine-tuning comes last, and holds out rows of its own.
    for share in {head_settings(name, settings).valid_share for name in names if name in HEADS}:
        for split in splits:
            _check_validation_rows(written[split.train], groups[split.train], split, share, settings.seed)
    _remark_on(plan)
    return plan


def _model(name: str, settings: Settings, numeric: list[str]) -> Any:
    if name == MAJORITY:
        return DummyClassifier(strategy="prior")
    if name in HEADS:
        return FineTunedClassifier(options=head_settings(name, settings).model_dump(exclude_unset=True))
    return build(name, settings, numeric)


def _refuse_seen_rows(plan: Plan) -> None:
    seen = training_keys(plan.settings.model)
    if seen and (count := sum(key in seen for key in text_keys(list(plan.texts)))):
        raise UserError(
            f"{plan.settings.model} was fine-tuned on {count:,} of these {len(plan.texts):,} rows, so "
            f"{plan.encoded[0]} would be tested on labels that its encoder has already seen. "
            "Pass the pretrained encoder as --model, or compare on other rows."
        )


def _check_validation_rows(labels: np.ndarray, groups: np.ndarray, split: Split, share: float, seed: int) -> None:
    try:
        hold_out(labels, groups, share, seed)
    except UserError as error:
        raise UserError(f"Fine-tuning cannot hold validation rows out of fold {split.fold}. {error}") from None


def _remark_on(plan: Plan) -> None:
    sizes = np.bincount(plan.rows.groups)
    if together := int(sizes[sizes > 1].sum()):
        kinds = "copies of one another" if plan.corpus.group is None else "copies or share a --group value"
        plan.remark(f"{together:,} rows are {kinds}. Each of their {(sizes > 1).sum():,} groups stays in one fold.")
    blind = [name for name, model in plan.models.items() if name != MAJORITY and not getattr(model, "numeric", None)]
    if plan.rows.numbers is not None and blind:
        plan.remark(f"These models read the text alone, without the numeric columns: {', '.join(blind)}.")
    if plan.settings.test_share:
        return
    if (rarest := np.bincount(plan.rows.codes).min()) < 3 * plan.settings.folds:
        plan.remark(f"The rarest label has {rarest} rows, so its score in each fold rests on very few.")
