"""What every model can do, whether it is a fine-tuned encoder, a baseline or someone else's classifier."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self
from uuid import uuid4

import numpy as np
import pandas as pd

from indotweet.config import Settings, migrated, resolve
from indotweet.data.corpus import Corpus
from indotweet.data.output.claims import fingerprint
from indotweet.data.run_folder import Record, model_digest, text_keys
from indotweet.errors import UserError
from indotweet.progress import note
from indotweet.statistics.novelty import Novelty, novelty
from indotweet.text.attribution import Attribution
from indotweet.text.language import main_language
from indotweet.text.masking import mask_text
from indotweet.text.normalize import Normalizer

if TYPE_CHECKING:
    from indotweet.neural.attribution.explainer import Explainer
    from indotweet.neural.inference.classifier import Classifier

type Texts = str | Iterable[str] | pd.DataFrame


class Explanations(list[Attribution]):
    """One `Attribution` a text. A notebook shows them as tinted text."""

    def to_frame(self) -> pd.DataFrame:
        """A row for each word: `row`, `target`, `word` and `score`."""
        words = [(one.row, one.target, *word) for one in self for word in zip(one.words, one.scores, strict=True)]
        return pd.DataFrame(words, columns=["row", "target", "word", "score"])

    def _repr_html_(self) -> str:
        from indotweet.render.tinted import tinted_html

        return tinted_html(self)


@dataclass(frozen=True)
class Misfits:
    """The ways in which some texts do not suit a model."""

    cut: int
    """Texts that are longer than it reads."""
    emptied: int
    """Texts of which normalisation leaves nothing."""
    language: str | None
    """The code of the texts' language, if the model was not made for it."""


class Model(ABC):
    """A trained classifier of tweets. `texts` is a string, several, or a table with a `text` column."""

    labels: list[str]
    normalizer: Normalizer
    numeric_columns: Sequence[str] = ()
    """The columns that it needs besides the text."""
    can_explain = False

    def __init__(self, settings: Settings) -> None:
        self.settings, self.record = settings, Record()
        self.name: str | None = None
        """The run, model folder or Hub name. None for a model that exists only in memory."""
        self.remembered: dict[str, Any] = {}
        """The last small corpus's attributions, so that `explain` and `report` share them."""

    def __repr__(self) -> str:
        return f"<indotweet model {self.name or 'in memory'}: {', '.join(self.labels)}>"

    @abstractmethod
    def _probabilities(self, texts: list[str], numeric: pd.DataFrame | None, folder: Path | None) -> np.ndarray: ...

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the model folder."""

    def with_settings(self, settings: Settings) -> Self:
        """This model, on the device and at the precision that `settings` name."""
        return self

    def count_cut(self, texts: Sequence[str]) -> int:
        """How many texts are longer than it reads."""
        return 0

    @property
    def neural(self) -> "Classifier":
        raise UserError(f"This needs a fine-tuned encoder, but {self.name} is a baseline. Train without --baseline.")

    @property
    def manifest(self) -> dict[str, Any] | None:
        return self.record.manifest

    @property
    def metrics(self) -> dict[str, Any] | None:
        return self.record.metrics

    @property
    def vocabulary(self) -> dict[str, int] | None:
        """How many training rows hold each of the `count_words`."""
        return self.record.vocabulary

    @property
    def recipe(self) -> Settings | None:
        """The settings that repeat its training."""
        return resolve(**migrated(self.record.recipe)) if self.record.recipe else None

    @property
    def held_out_metrics(self) -> dict[str, Any]:
        """The `test` and `valid` scores that rest on no row it learned. Format 1 scored such rows too."""
        scores = {split: self.metrics[split] for split in ("test", "valid") if self.metrics and split in self.metrics}
        return {split: one for split, one in scores.items() if one.get("held_out", not one.get("also_in_training"))}

    @cached_property
    def digest(self) -> str:
        """Changes whenever the model does."""
        return model_digest(self.name) if self.name else uuid4().hex

    @property
    def signature(self) -> str:
        """Its name, for results. A run adds a short hash, which a copy keeps and a run trained again does not."""
        if not self.manifest:
            return str(self.name)
        return f"{Path(self.name or 'unsaved').name}#{fingerprint(self.manifest, self.metrics)[:8]}"

    def predict_proba(self, texts: Texts, numeric: pd.DataFrame | None = None) -> np.ndarray:
        """`(texts, labels)`, in the order of `labels`. `numeric` is for a baseline that was fitted with numbers."""
        if isinstance(texts, pd.DataFrame) and numeric is None and set(self.numeric_columns) <= set(texts):
            numeric = texts[list(self.numeric_columns)]
        return self._probabilities(_strings(texts), numeric, None)

    def predict(self, texts: Texts, numeric: pd.DataFrame | None = None) -> list[str]:
        """The most probable label of each text."""
        return [self.labels[index] for index in self.predict_proba(texts, numeric).argmax(1)]

    def score_corpus(self, corpus: Corpus, folder: Path | None = None) -> np.ndarray:
        """`predict_proba`, keeping the parts that are done in `folder`."""
        return self._probabilities(corpus.text.tolist(), corpus.numeric, folder)

    def embed(self, texts: Texts) -> np.ndarray:
        """float32 `(texts, width)`: the fine-tuned encoder's mean token vector, unless loaded with a `pooling`."""
        return self.neural.embed(_strings(texts))

    def explainer(self, settings: Settings) -> "Explainer":
        classifier = self.neural
        from indotweet.neural.attribution.explainer import Explainer

        return Explainer(classifier, settings)

    def explain(self, texts: Texts, rows: Sequence[int] | None = None, **options: Any) -> Explanations:
        """Integrated gradients for each text's words, toward its predicted label or the `target` given."""
        strings, settings = _strings(texts), self.settings.but(**{"fast": False, **options})
        explainer, rows = self.explainer(settings), range(1, len(strings) + 1) if rows is None else rows
        results = explainer.results(strings, "Estimating" if settings.fast else "Explaining")
        return Explanations(explainer.attributions(strings, rows, results))

    def has_seen(self, texts: Texts) -> np.ndarray:
        """A mask of the texts that it was trained or validated on, or that are copies of those."""
        return np.array([key in self.record.seen for key in text_keys(_strings(texts))], bool)

    def can_read(self, texts: Texts) -> np.ndarray:
        """A mask of the texts of which normalisation leaves something."""
        read = str if self.numeric_columns else self.normalizer  # Its numbers still tell it something.
        return np.array([bool(read(text).strip()) for text in _strings(texts)], bool)

    def knows(self, language: str) -> bool:
        """Whether it was made for a language, as far as its commonest training words show."""
        words = [word for word, _ in Counter(self.vocabulary).most_common(240)]
        return not words or main_language([" ".join(some) for some in batched(words, 12)]) in (language, None)

    def misfits(self, texts: Texts) -> Misfits:
        """Find what does not suit it in some texts, and say so."""
        written = [text for text in _strings(texts) if text.strip()]
        language = main_language(written)
        foreign = language if language and not self.knows(language) else None
        found = Misfits(self.count_cut(written), int((~self.can_read(written)).sum()), foreign)
        if found.cut:
            note(f"{found.cut:,} texts are truncated: the model reads only their start. --set max_length=N reads more.")
        if found.emptied:
            note(f"{found.emptied:,} texts are empty after normalisation, and get no class.")
        if found.language:
            note(f"Warning: the tweets' language is '{foreign}', and the model was made for another. Do not trust it.")
        return found

    def novelty(self, texts: Texts) -> Novelty | None:
        """How much of the wording of some texts is in no training row, judged by up to 5,000 different ones."""
        different = list(dict.fromkeys(_strings(texts)))
        sample = different[:: len(different) // 5000 + 1]
        return novelty(self.count_words(sample), self.vocabulary) if self.vocabulary else None

    def count_words(self, texts: Iterable[str]) -> Counter[str]:
        """How many texts hold each normalised word of letters. No part of a name, address or number is among them."""
        old_baseline = self.manifest and self.manifest["format_version"] == 1 and self.manifest.get("baseline")
        reader = Normalizer() if old_baseline else self.normalizer
        public = (" ".join(chunk for chunk in mask_text(text).split() if "•••" not in chunk) for text in texts)
        words = ({word.normalized for word in reader.words(text)} for text in public)
        return Counter(word for held in words for word in held if word.isalpha())

    def reading(self, settings: Settings) -> Settings:
        """`settings`, with this model's numeric columns unless others were given."""
        return settings.but(numeric=settings.numeric or list(self.numeric_columns))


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
