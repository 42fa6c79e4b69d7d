"""A fitted `FEATURES:CLASSIFIER` as a model that can be saved, moved and used by the other commands."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.output.tables import write_json, write_table
from indotweet.data.run_folder import FORMAT_VERSION, check_format
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build
from indotweet.model.interface import Model
from indotweet.text.normalize import Normalizer

if TYPE_CHECKING:
    from indotweet.estimators.pairing import Pairing

RECORD, ESTIMATOR = "baseline.json", "estimator.skops"
PART = 20_000
"""Texts predicted at a time, since their features are many times larger than they are."""


class Baseline(Model):
    """A fitted pairing. `kind` is its name in the catalogue."""

    def __init__(self, kind: str, pairing: "Pairing", settings: Settings) -> None:
        super().__init__(settings)
        self.kind, self.pairing, features = kind, pairing, pairing.features_
        self.labels, self.numeric_columns = pairing.classes_.tolist(), pairing.numeric_columns_
        self._tokens = features.embedder().tokens if hasattr(features, "embedder") else None
        self.normalizer = self._tokens.normalizer if self._tokens else Normalizer.from_dict(features.normalizer)

    @classmethod
    def fit(
        cls,
        name: str,
        texts: Sequence[str],
        labels: Sequence[str],
        settings: Settings,
        numeric: pd.DataFrame | None = None,
        groups: np.ndarray | None = None,
    ) -> "Baseline":
        """Fit on these rows. `groups` keep copies together in any inner validation."""
        from indotweet.estimators.params_check import check_params

        name, texts, labels = name.strip().lower(), list(texts), list(labels)
        pairing = build(name, settings, () if numeric is None else list(numeric))
        check_params([name], settings, texts, labels)
        return cls(name, pairing.fit(_frame(texts, numeric), np.array(labels, dtype=str), groups), settings)

    def count_cut(self, texts: Sequence[str]) -> int:
        return self._tokens.truncated(self._tokens.normalize(texts)) if self._tokens else 0

    def _probabilities(self, texts: list[str], numeric: pd.DataFrame | None, folder: Path | None) -> np.ndarray:
        rows = _frame(texts, numeric if self.numeric_columns else None)
        parts = [self.pairing.predict_proba(rows.iloc[start : start + PART]) for start in range(0, len(rows), PART)]
        return np.vstack([np.empty((0, len(self.labels))), *parts])

    def save(self, folder: str | Path) -> None:
        """Write the model, and anything readable that its classifier offers, such as a tree's rules."""
        from indotweet.model.skops_files import save_estimator

        folder, features = Path(folder), self.pairing.features_
        folder.mkdir(parents=True, exist_ok=True)
        if hasattr(features, "pin"):
            features.pin()
        save_estimator(self.pairing, folder / ESTIMATOR)
        record = {"name": self.kind, "labels": self.labels, "numeric_columns": self.numeric_columns}
        write_json({"format_version": FORMAT_VERSION, **record}, folder / RECORD)
        if hasattr(self.pairing.classifier_, "extras"):
            names = np.array([*features.get_feature_names_out(), *self.numeric_columns], dtype=object)
            for file_name, extra in self.pairing.classifier_.extras(names, self.labels).items():
                if isinstance(extra, str):
                    (folder / file_name).write_text(extra, encoding="utf-8")
                else:
                    write_table(extra, folder / file_name)

    @staticmethod
    def holds(folder: str | Path) -> bool:
        """Whether a model folder is a baseline's."""
        return any((Path(folder) / name).is_file() for name in (RECORD, ESTIMATOR))

    @classmethod
    def load(cls, folder: str | Path, settings: Settings) -> "Baseline":
        """Read what `save` wrote. No code in the folder is run."""
        from indotweet.estimators.pairing import Pairing
        from indotweet.model.skops_files import load_estimator

        try:
            record = dict(json.loads((Path(folder) / RECORD).read_bytes()))
        except (ValueError, TypeError, FileNotFoundError):
            record = {}
        check_format(record, folder)
        pairing = load_estimator(Path(folder) / ESTIMATOR)
        if not isinstance(pairing, Pairing):
            raise UserError(f"{folder} is damaged: it holds no baseline. Copy the run again, or train again.")
        if hasattr(pairing.features_, "restore"):
            pairing.features_.restore(settings)
        return cls(str(record.get("name")), pairing, settings)


def _frame(texts: list[str], numeric: Any) -> pd.DataFrame:
    rows = pd.DataFrame({"text": pd.Series(texts, dtype=object)})
    if numeric is None:
        return rows
    if "text" in numeric:
        raise UserError("A numeric column cannot be called text. Rename that column.")
    return pd.concat([rows, numeric.reset_index(drop=True)], axis=1)
