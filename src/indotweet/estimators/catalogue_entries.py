"""What a line of the catalogue says about a kind of features or a classifier."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal

Kind = Literal["terms", "vectors", "sequences"]
KINDS: dict[Kind, str] = {
    "terms": "a sparse, non-negative weight for each term",
    "vectors": "one dense vector a text",
    "sequences": "a text's words in order",
}


@dataclass(frozen=True)
class Given:
    """What a classifier will be fitted on: features of one kind, and then this many numeric columns."""

    kind: Kind
    numeric: int = 0


@dataclass(frozen=True)
class Features:
    """A way to turn texts into numbers."""

    make: str
    """`module:function` under `indotweet.estimators`. `function(settings)` gives a transformer of raw texts.

    The transformer may have `prepare(texts)`, for work that learns nothing and so is done once for all folds. It
    returns something that an array of row numbers can index, and that `fit` and `transform` take in place of texts.
    """
    gives: Kind
    cost: float = 1.0
    """Rough CPU seconds to fit on 10,000 tweets. It orders the work and starts the estimate of the time."""
    partial: bool = False
    """Some texts keep no feature by design, so a comparison reports the share that do."""


@dataclass(frozen=True)
class Classifier:
    """A way to learn labels from features."""

    make: str
    """`module:function`. `function(settings, given)` gives a classifier with `predict_proba`.

    Its `fit` gets labels as 0, 1, ..., and the rows' `groups` if it has that parameter. It may have
    `extras(feature_names, labels)`, which gives `{file name: text or DataFrame}` to save beside the model.
    """
    takes: tuple[Kind, ...] = ("terms", "vectors")
    cost: float = 1.0
    """Rough CPU seconds to fit on 10,000 tweets."""
    numeric: Literal["ranked", "raw"] | None = "ranked"
    """How numeric columns follow the features: as ranks from 0 to 1, as they are, or (None) not at all."""


def find(path: str) -> Any:
    """Import what an entry's `make` names."""
    module, name = path.split(":")
    return getattr(import_module(f"indotweet.estimators.{module}"), name)
