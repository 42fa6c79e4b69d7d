"""A fine-tuned encoder, ours or anyone's, as a model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.model.card import model_card
from indotweet.model.interface import Model
from indotweet.neural.inference.classifier import Classifier
from indotweet.neural.loading import load_classifier, save

_EVERYDAY = {
    "id": "tidak dengan untuk dalam sudah karena tetapi mereka adalah bisa",
    "en": "with that would because their should which about people there",
}
_ARITHMETIC = {"device", "precision", "fast", "pooling"}
_READING = {"max_length", "normalize", "lexicon", "stem"}


class Transformer(Model):
    """A Transformers sequence classifier."""

    can_explain = True

    def __init__(self, classifier: Classifier) -> None:
        super().__init__(classifier.settings)
        self._classifier, self.labels, self.normalizer = classifier, classifier.labels, classifier.tokens.normalizer

    @classmethod
    def load(cls, name: str, settings: Settings) -> Self:
        return cls(Classifier(load_classifier(name, settings), settings))

    @property
    def neural(self) -> Classifier:
        return self._classifier

    def _probabilities(self, texts: list[str], numeric: pd.DataFrame | None, folder: Path | None) -> np.ndarray:
        return self.neural.predict_proba(texts, folder)

    def save(self, folder: Path) -> None:
        save(self.neural.checkpoint, folder)
        (folder / "README.md").write_text(model_card(self.record.recipe or {}, self.metrics or {}), encoding="utf-8")

    def with_settings(self, settings: Settings) -> Self:
        given, own = settings.model_dump(exclude_unset=True), self.settings.model_dump()
        own["max_length"] = self.neural.tokens.max_length
        own |= {"normalize": self.normalizer.profile, "stem": self.normalizer.stem}
        changed = {name for name in given if given[name] != own[name]}
        if not changed & (_ARITHMETIC | _READING):
            return self
        settings = self.settings.but(**given)
        if not changed & _READING:
            model = type(self)(Classifier(self.neural.checkpoint, settings))
        elif self.name:
            model = self.load(self.name, settings)
        else:
            raise UserError(f"{min(changed & _READING)} can be changed only for a saved model. Give train an `out`.")
        model.name, model.record = self.name, self.record
        return model

    def count_cut(self, texts: Sequence[str]) -> int:
        return self.neural.tokens.truncated(self.neural.tokens.normalize(texts))

    def knows(self, language: str) -> bool:
        """Without training words to go by: a tokenizer holds its own languages' everyday words whole."""
        if self.vocabulary or language not in _EVERYDAY:
            return super().knows(language)
        words = _EVERYDAY[language]
        return len(self.neural.tokens.tokenizer.tokenize(words)) < 1.7 * len(words.split())
