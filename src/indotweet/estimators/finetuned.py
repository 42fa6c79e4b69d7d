"""The fine-tuned encoder as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from indotweet.config import Settings, resolve
from indotweet.config.neural import Training
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.estimators.pairing import MostProbable, TextInput, as_texts


class FineTunedClassifier(TextInput, MostProbable, BaseEstimator):
    """An encoder and the main paper's head, trained on texts.

    The parameters are the settings of the same names, and None is the setting's default. `options` holds any other
    setting. The best epoch is chosen on rows held out of those given to `fit`, with duplicates kept on one side.
    `used_` has the values of the settings that follow the encoder or the rows.
    """

    def __init__(
        self,
        model: str | None = None,
        activation: str | None = None,
        epochs: int | None = None,
        learning_rate: float | None = None,
        batch_size: int | None = None,
        max_length: int | None = None,
        seed: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.model = model
        self.activation = activation
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.max_length = max_length
        self.seed = seed
        self.options = options

    def fit(self, X: Any, y: Any, groups: np.ndarray | None = None) -> Self:
        """Rows that share a value of `groups` stay together too."""
        from indotweet.neural.training.recipe import fine_tune

        settings, texts = settings_of(self), np.array(as_texts(X), dtype=object)
        self.classes_, codes = np.unique(y, return_inverse=True)
        labels = self.classes_.astype(str)[codes]
        train, valid = hold_out(labels, duplicate_groups(list(texts), groups), settings.valid_share, settings.seed)
        rows = [part[chosen].tolist() for chosen in (train, valid) for part in (texts, labels)]
        self.classifier_ = fine_tune(rows[0], rows[1], rows[2], rows[3], settings)
        self.used_ = {
            "epochs": settings.epochs_for(len(train)),
            "learning_rate": self.classifier_.origin["learning_rate"],
            "max_length": self.classifier_.tokens.max_length,
            "normalize": self.classifier_.tokens.normalizer.profile,
        }
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Probabilities `(rows, classes)`."""
        check_is_fitted(self)
        order = [self.classifier_.labels.index(label) for label in self.classes_.astype(str)]
        return self.classifier_.predict_proba(as_texts(X))[:, order]


def head_settings(name: str, settings: Settings) -> Settings:
    """The settings of a head such as `finetune:gelu`: the user's, then `params.finetune`, then its own params."""
    allowed = [setting for setting in [*Training.model_fields, "max_length"] if setting != "activation"]
    for key in ("finetune", name):
        params = settings.params.get(key, {})
        if unknown := [param for param in params if param not in allowed]:
            raise UserError(f"Setting params.{key}.{unknown[0]}: expected one of {', '.join(allowed)}.")
        try:
            settings = settings.but(**params)
        except UserError as error:
            raise UserError(f"In params.{key}: {error}") from None
    return settings.but(activation=name.partition(":")[2])


def settings_of(estimator: BaseEstimator) -> Settings:
    """The settings of an estimator whose parameters are named after them."""
    params = {name: value for name, value in estimator.get_params().items() if value is not None}
    return resolve(**(params.pop("options", {}) | params))
