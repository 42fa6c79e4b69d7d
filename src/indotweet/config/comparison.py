"""Settings of the baselines and their comparison."""

from indotweet.config.fields import Commas, Group


class Baselines(Group):
    """Baselines"""

    baseline: str | None = None
    """Fit FEATURES:CLASSIFIER, such as tfidf:lr, instead of the transformer."""


class Comparing(Group):
    """Comparison"""

    models: Commas = []
    """The models to compare. Unset, the main paper's 17."""
    folds: int = 10
    """The number of cross-validation folds."""
