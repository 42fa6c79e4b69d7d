"""Checking the user's `params` at the start. Libraries check values only when fitting, which could be hours later."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from scipy import sparse
from sklearn.base import clone

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.catalogue import CLASSIFIERS, FEATURES, HEADS, build, look_up
from indotweet.estimators.finetuned import head_settings
from indotweet.estimators.hyperparameters import paths_to
from indotweet.progress import note

ROWS, TEXTS = 120, 1000


def check_params(names: Sequence[str], settings: Settings, texts: Sequence[str], labels: Sequence[str]) -> None:
    """Refuse the names and values in `settings.params` that cannot work, and name those that no model here reads."""
    pairings = [name for name in names if name not in HEADS]
    for key, params in settings.params.items():
        readers = [name for name in names if key in (name, *name.split(":"))]
        if key in ("finetune", *HEADS):
            head_settings(key if key in HEADS else HEADS[0], settings)
        elif not readers:  # Building a model checks the names, so one is built that would read them.
            other = f"{key}:lr" if key in FEATURES else f"tfidf:{key}" if key in CLASSIFIERS else key
            build(other if ":" in other else "tfidf:lr", settings.but(keywords="keyword"))
        for param in params:
            if key in FEATURES:  # tfidf means other features to a network than to the rest.
                used = any(paths_to(param, build(name, settings).features) for name in readers)
            else:
                used = bool(readers)
            if not used:
                note(f"params.{key}.{param} has no effect: no model of this job reads it.")
    _fit_on_few_rows(pairings, settings, texts, np.unique(labels, return_inverse=True)[1])


def _fit_on_few_rows(names: Sequence[str], settings: Settings, texts: Sequence[str], codes: np.ndarray) -> None:
    random, tried = np.random.default_rng(0), set()
    for name in names:
        recipe, pairing = look_up(name), build(name, settings, numeric=())
        if recipe.features_name in settings.params and recipe.features not in tried:
            tried.add(recipe.features)
            rows = random.permutation(len(texts))[: None if recipe.features.partial else TEXTS]  # Keywords are rare.
            with _blaming(recipe.features_name):
                clone(pairing.features).fit([texts[row] for row in rows.tolist()], codes[rows])
        if keys := [key for key in (recipe.classifier_name, name) if key in settings.params]:
            made_up = np.arange(max(ROWS, 10 * (codes.max() + 1))) % (codes.max() + 1)
            matrix = random.random((len(made_up), 400), dtype=np.float32)
            if recipe.features.gives == "terms":
                matrix = sparse.csr_matrix(matrix)
            elif recipe.features.gives == "sequences":
                chosen = random.integers(len(texts), size=len(made_up))
                matrix = clone(pairing.features).fit_transform([texts[row][:200] for row in chosen.tolist()], made_up)
            with _blaming(keys[-1]):
                pairing.fit_features(matrix, None, made_up, None).proba_from_features(matrix, None)


@contextmanager
def _blaming(key: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(record=True, action="always") as caught:
            yield
        for warning in caught:  # All that XGBoost says of a name that it does not know.
            if unused := re.search(r"Parameters: .* are not used", str(warning.message)):
                raise ValueError(unused[0])
    except Exception as error:  # LightGBM and XGBoost have their own kinds.
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"The values in params.{key} cannot be used: {reason}\nChange them, or drop them.") from error
