"""A tiny fit with the user's hyperparameters. Libraries check values only when fitting, which could be hours later."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from scipy import sparse
from sklearn.base import clone

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build, look_up

ROWS, TEXTS = 120, 1000


def check_params(names: Sequence[str], settings: Settings, texts: Sequence[str], labels: Sequence[str]) -> None:
    """Refuse the values in `settings.params` that one of these pairings could not be fitted with."""
    codes = np.unique(labels, return_inverse=True)[1]
    random = np.random.default_rng(0)
    tried = set()
    for name in names:
        recipe, pairing = look_up(name), build(name, settings, numeric=())
        if recipe.features_name in settings.params and recipe.features not in tried:
            tried.add(recipe.features)
            rows = random.permutation(len(texts))[: None if recipe.features.partial else TEXTS]  # Keywords are rare.
            with _blaming(recipe.features_name):
                clone(pairing.features).fit([texts[row] for row in rows], codes[rows])
        if keys := [key for key in (recipe.classifier_name, name) if key in settings.params]:
            made_up = np.arange(max(ROWS, 10 * (codes.max() + 1))) % (codes.max() + 1)
            matrix = random.random((len(made_up), 400), dtype=np.float32)
            if recipe.features.gives == "terms":
                matrix = sparse.csr_matrix(matrix)
            elif recipe.features.gives == "sequences":
                chosen = random.integers(len(texts), size=len(made_up))
                matrix = clone(pairing.features).fit_transform([texts[row][:200] for row in chosen], made_up)
            with _blaming(keys[-1]):
                pairing.fit_features(matrix, None, made_up, None).proba_from_features(matrix, None)


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # LightGBM and XGBoost have their own kinds.
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"The values in params.{key} cannot be used: {reason}\nChange them, or drop them.") from error
