"""Settings for finding subjects in an unlabelled corpus."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from indotweet.config.fields import Commas, Group


class Keywords(Group):
    """Keywords"""

    keywords: Commas = []
    """The words or phrases that name the subject, for the keywords command and for bwf features."""
    min_cosine: Annotated[float, Field(ge=-1, le=1)] | None = None
    """Keep the terms whose cosine to a keyword is at least this. The paper uses 0.8."""
    nearest: NonNegativeInt | None = None
    """Keep this many terms for each keyword. With neither this nor --min-cosine, 15 for keywords and 300 for bwf."""


class Themes(Group):
    """Themes"""

    min_themes: PositiveInt = 2
    """The number of themes that X-means starts from."""
    max_themes: Annotated[int, Field(ge=1, le=200)] = 16
    """The number of themes at which X-means stops, if it has not by itself."""
    theme_vectors: Literal["word2vec", "tfidf", "encoder"] = "word2vec"
    """What is clustered: word vectors learned from the file, reduced TF-IDF, or the embeddings of --model."""
    rule_support: Annotated[float, Field(gt=0, le=1)] = 0.05
    """A rule must hold for this share of its theme's tweets. The paper uses 0.33, on long reviews."""
    examples: NonNegativeInt = 3
    """The example tweets to show for each theme."""

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.min_themes > self.max_themes:
            raise ValueError(f"--min-themes is {self.min_themes}, so --max-themes must be at least that. Raise it.")
        return self
