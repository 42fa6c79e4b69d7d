"""The frozen encoder as a scikit-learn transformer."""

from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from indotweet.config import Settings
from indotweet.config.common import Hardware, Shortcuts
from indotweet.config.data import Normalizing
from indotweet.errors import UserError
from indotweet.estimators.finetuned import settings_of
from indotweet.estimators.pairing import TextInput, as_texts
from indotweet.text.normalize import Normalizer

PROBE = ["kebijakan ini sangat membantu warga"]


class FrozenEncoder(TextInput, TransformerMixin, BaseEstimator):
    """Texts to float32 vectors `(rows, width)` from an encoder that stays as it is.

    The parameters are the settings of the same names, and None is the setting's default. `options` holds any other
    setting, such as `device` or `normalize`.
    """

    def __init__(
        self,
        model: str | None = None,
        pooling: str | None = None,
        max_length: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.model = model
        self.pooling = pooling
        self.max_length = max_length
        self.options = options

    def prepare(self, X: Any) -> np.ndarray:
        """The vectors. No text changes another's vector, so one pass serves every fold."""
        if isinstance(X, np.ndarray) and X.ndim == 2 and X.dtype.kind == "f":
            return X
        return self.embedder().embed(as_texts(X))

    def fit(self, X: Any, y: Any = None) -> Self:
        """There is nothing to learn."""
        return self

    def transform(self, X: Any) -> np.ndarray:
        """Vectors `(rows, width)`."""
        return self.prepare(X)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """`dimension1`, `dimension2`, ..."""
        return np.array([f"dimension{index + 1}" for index in range(self.embedder().width)], dtype=object)

    def embedder(self) -> Any:
        """The encoder, loaded on first use and again if a parameter has changed."""
        from indotweet.neural.inference.embedder import Embedder

        if getattr(self, "_loaded", (None,))[0] != self.get_params():
            embedder = Embedder(settings_of(self))
            if hasattr(self, "normalizer_"):
                embedder.tokens.normalizer = Normalizer.from_dict(self.normalizer_)
            self._loaded: tuple[dict[str, Any], Any] = self.get_params(), embedder
        return self._loaded[1]

    def pin(self) -> None:
        """Before saving: keep the normalisation, and a way to find the encoder and to know it again."""
        self.normalizer_, self.probe_ = self.embedder().tokens.normalizer.to_dict(), self.prepare(PROBE)
        embedder, self.options = self.embedder(), {}
        if self.model and Path(self.model).expanduser().exists():
            self.model = str(Path(self.model).expanduser().resolve())
        self._loaded = self.get_params(), embedder

    def restore(self, settings: Settings) -> None:
        """After loading: run on this machine's hardware, and refuse an encoder that is not the one trained with."""
        self.options = settings.of(Hardware, Shortcuts)
        if "model" in settings.model_fields_set:
            self.model = settings.model
        try:
            vector = self.prepare(PROBE)
        except UserError as error:
            raise UserError(f"{error}\nIf this baseline's encoder has moved, pass --set model=NEW_PLACE.") from None
        if vector.shape != self.probe_.shape or np.linalg.norm(vector - self.probe_) > 0.05 * np.linalg.norm(vector):
            raise UserError(
                f"{self.model} is not the encoder that this baseline was trained with: it gives other vectors. "
                "Name the original with --set model=PLACE, or train again."
            )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_loaded"}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


def make(settings: Settings) -> FrozenEncoder:
    """The catalogue's `bert`. Settings that the user left alone stay unset, so that a trained model keeps its own."""
    given = settings.model_dump(mode="json", exclude_unset=True)
    options = {name: given[name] for name in settings.of(Normalizing, Hardware) if name in given}
    return FrozenEncoder(settings.model, given.get("pooling"), given.get("max_length"), options)
