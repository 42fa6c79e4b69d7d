"""A trained model, as the Python API hands it out."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.data.corpus import Corpus
from indotweet.data.run_folder import model_digest, model_location, read_record
from indotweet.errors import UserError
from indotweet.model.baseline import Baseline
from indotweet.text.attribution import Attribution
from indotweet.text.normalize import Normalizer

if TYPE_CHECKING:
    from indotweet.neural.inference.classifier import Classifier

type Texts = str | Iterable[str] | pd.DataFrame


class Explanations(list[Attribution]):
    """One `Attribution` a text. A notebook shows them as tinted text."""

    def _repr_html_(self) -> str:
        from indotweet.render.tinted import tinted_html

        return tinted_html(self)


class Model:
    """A fine-tuned encoder or a fitted baseline. `texts` is a string, several, or a table with a `text` column."""

    def __init__(self, engine: "Classifier | Baseline", name: str | None, settings: Settings) -> None:
        self.engine, self.name, self.settings = engine, name, settings
        self.labels: list[str] = list(engine.labels)
        self.can_explain = not isinstance(engine, Baseline)
        self.numeric_columns: list[str] = engine.numeric_columns if isinstance(engine, Baseline) else []
        self.manifest: dict[str, Any] | None = read_record(name, "manifest.json") if name else None
        self.metrics: dict[str, Any] | None = read_record(name, "metrics.json") if name and self.manifest else None

    def __repr__(self) -> str:
        return f"<indotweet model {self.name or 'in memory'}: {', '.join(self.labels)}>"

    @property
    def neural(self) -> "Classifier":
        if isinstance(self.engine, Baseline):
            raise UserError(
                f"This needs a fine-tuned encoder, but {self.name} is a baseline. Train without --baseline."
            )
        return self.engine

    @property
    def normalizer(self) -> Normalizer:
        return Normalizer() if isinstance(self.engine, Baseline) else self.engine.tokens.normalizer

    @cached_property
    def vocabulary(self) -> dict[str, int] | None:
        """How many training rows hold each normalised word."""
        return read_record(self.name, "vocabulary.json") if self.name else None

    @cached_property
    def digest(self) -> str:
        """Changes whenever the model's files do."""
        return model_digest(self.name) if self.name else uuid4().hex

    def predict_proba(self, texts: Texts, numeric: pd.DataFrame | None = None) -> np.ndarray:
        """`(texts, labels)`, in the order of `labels`. `numeric` is for a baseline that was fitted with numbers."""
        if isinstance(texts, pd.DataFrame) and numeric is None and set(self.numeric_columns) <= set(texts):
            numeric = texts[self.numeric_columns]
        strings = _strings(texts)
        if not isinstance(self.engine, Baseline):
            return self.engine.predict_proba(strings)
        if not strings:
            return np.empty((0, len(self.labels)))
        return self.engine.predict_proba(strings, numeric if self.numeric_columns else None)

    def predict(self, texts: Texts, numeric: pd.DataFrame | None = None) -> list[str]:
        """The most probable label of each text."""
        return [self.labels[index] for index in self.predict_proba(texts, numeric).argmax(1)]

    def embed(self, texts: Texts) -> np.ndarray:
        """float32 `(texts, width)`: the fine-tuned encoder's mean token vector, unless loaded with a `pooling`."""
        return self.neural.embed(_strings(texts))

    def explain(self, texts: Texts, rows: Sequence[int] | None = None, **options: Any) -> Explanations:
        """Integrated gradients for each text's words, toward its predicted label or the `target` given."""
        strings = _strings(texts)
        rows = range(1, len(strings) + 1) if rows is None else rows
        return Explanations(self.attribute(strings, rows, self.settings.but(**{"fast": False, **options})))

    def attribute(self, texts: Sequence[str], rows: Sequence[int], settings: Settings) -> list[Attribution]:
        from indotweet.neural.attribution.explainer import Explainer

        explainer = Explainer(self.neural, settings)
        return list(explainer.attributions(texts, rows, explainer.results(texts, rough=settings.fast)))

    def reading(self, settings: Settings) -> Settings:
        """`settings`, with this model's language and numeric columns unless others were given."""
        language = settings.language if "language" in settings.model_fields_set else self.normalizer.language
        return settings.but(language=language, numeric=settings.numeric or self.numeric_columns)

    def score_corpus(self, corpus: Corpus, folder: Path | None = None) -> np.ndarray:
        """`predict_proba`, keeping the parts that are done in `folder`."""
        if isinstance(self.engine, Baseline):
            return self.predict_proba(corpus.text, corpus.numeric)
        return self.engine.predict_proba(corpus.text.tolist(), folder)


def _strings(texts: Texts) -> list[str]:
    if isinstance(texts, pd.DataFrame):
        if "text" not in texts:
            raise UserError(f"Expected a `text` column, but found {list(texts)}. Pass the column itself.")
        texts = texts["text"]
    strings = [texts] if isinstance(texts, str) else list(texts)
    for position, text in enumerate(strings, 1):
        if not isinstance(text, str):
            raise UserError(f"Expected text, but item {position} is {text!r}. Drop or fill the missing values.")
    return strings


def load(run: str | Path | Model, **options: Any) -> Model:
    """Open a run, a model folder or a Hub name. `options` are settings, such as `device="cpu"` or `fast=True`."""
    settings = resolve(**options)
    if isinstance(run, Model):
        if isinstance(run.engine, Baseline):
            return run
        settings = run.settings.but(**settings.model_dump(exclude_unset=True))
        return Model(type(run.engine)(run.engine.checkpoint, settings), run.name, settings)
    location = Path(model_location(run))
    if Baseline.holds(location):
        return Model(Baseline.load(location, settings), str(run), settings)

    from indotweet.neural.inference.classifier import Classifier
    from indotweet.neural.loading import load_classifier

    return Model(Classifier(load_classifier(str(run), settings), settings), str(run), settings)
