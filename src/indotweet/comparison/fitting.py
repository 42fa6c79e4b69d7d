"""One unit of a comparison: fit on a split's training rows, and predict its test rows. It may run in any process."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from indotweet.comparison.folds import Split
from indotweet.data.output.claims import fingerprint
from indotweet.errors import UserError
from indotweet.estimators.catalogue import look_up
from indotweet.estimators.pairing import Pairing, fit_with_groups

_NETWORKS = threading.Lock()
"""torch has one random generator for the whole process, and a Dask worker runs several folds in threads."""


@dataclass(frozen=True)
class Rows:
    """What is known of each row besides its text."""

    codes: np.ndarray
    groups: np.ndarray
    numbers: np.ndarray | None = None


@dataclass(frozen=True)
class Outcome:
    """What one model said of one split's test rows."""

    model: str
    fold: int
    size: float | None
    probabilities: np.ndarray
    seconds: float
    covered: float | None = None
    """The share of test rows that have any feature, for features that leave some rows without."""
    training: dict[str, Any] = field(default_factory=dict)
    """For a head, the `history` of its epochs and the values that it `used`."""


def features_key(features: Any) -> str:
    """Equal for features that have the same parameters."""
    return fingerprint(type(features).__name__, features.get_params())[:24]


def prepare(features: Any, texts: np.ndarray, folder: Path) -> Any:
    """The work that learns nothing, done once for all fits. Embeddings are dear enough to keep in `folder`."""
    features = clone(features)
    if hasattr(features, "embedder"):
        options = {name: value for name, value in (features.options or {}).items() if name != "device"}
        (own := folder / features_key(clone(features).set_params(options=options))).mkdir(exist_ok=True)
        return features.embedder().results(list(texts), own)[:]
    return features.prepare(list(texts)) if hasattr(features, "prepare") else texts


def fit_pairings(pairings: dict[str, Pairing], texts: Any, rows: Rows, split: Split) -> list[Outcome]:
    """Fit pairings that have the same features, which are fitted once. `texts` are raw or already prepared.

    One thread is used, so that the result is the same however many folds run at once, and wherever.
    """
    first = next(iter(pairings))
    entry, y = look_up(first.partition("@")[0]).features, rows.codes[split.train]
    known, unknown = (None, None) if rows.numbers is None else (rows.numbers[split.train], rows.numbers[split.test])
    outcomes = []
    if entry.gives == "sequences":  # The limit on threads reaches only the libraries that are already loaded.
        import_module("indotweet.neural.word_networks.training")
    with _NETWORKS if entry.gives == "sequences" else nullcontext(), threadpool_limits(1):
        start = time.perf_counter()
        with _failing(first, split):
            features = clone(pairings[first].features)
            train, test = features.fit_transform(texts[split.train], y), features.transform(texts[split.test])
        shared = time.perf_counter() - start
        covered = float(np.mean(test.sum(axis=1) > 0)) if entry.partial else None
        for name, unfitted in pairings.items():
            start = time.perf_counter()
            with _failing(name, split):
                pairing = clone(unfitted).fit_features(train, known, y, rows.groups[split.train])
                probabilities = _every_label(pairing.proba_from_features(test, unknown), pairing.classes_, rows)
            seconds = shared + time.perf_counter() - start
            outcomes.append(Outcome(name, split.fold, split.size, probabilities, seconds, covered))
    return outcomes


def fit_whole(name: str, estimator: Any, texts: np.ndarray, rows: Rows, split: Split) -> list[Outcome]:
    """Fit an estimator that reads the texts itself."""
    start = time.perf_counter()
    with _failing(name, split):
        model = fit_with_groups(clone(estimator), texts[split.train], rows.codes[split.train], rows.groups[split.train])
        probabilities = _every_label(model.predict_proba(texts[split.test]), model.classes_, rows)
    training = {"history": model.classifier_.history, "used": model.used_} if hasattr(model, "used_") else {}
    return [Outcome(name, split.fold, split.size, probabilities, time.perf_counter() - start, None, training)]


def _every_label(probabilities: np.ndarray, classes: np.ndarray, rows: Rows) -> np.ndarray:
    if not np.isfinite(probabilities).all():
        raise ValueError("it gave probabilities that are not numbers")
    full = np.zeros((len(probabilities), rows.codes.max() + 1))
    full[:, classes] = probabilities
    return full


@contextmanager
def _failing(name: str, split: Split) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, UserError) else f"{type(error).__name__}: {error}"
        raise UserError(
            f"{name} failed on fold {split.fold}, with {len(split.train):,} training rows. {reason.strip()}\n"
            "Finished folds are kept. Change that model's params or leave it out of --models, and add --resume."
        ) from error
