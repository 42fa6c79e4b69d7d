"""How a baseline obeys the setting `class_weight`. Each kind of classifier has its own parameter for it."""

from typing import Any

from indotweet.config import Settings

_VALUES: dict[str, dict[str, Any]] = {
    "class_weight": {"none": None, "balanced": "balanced"},
    "balanced": {"none": False, "balanced": True},
    "balance": {"none": 0.0, "balanced": 1.0},
}
"""Each parameter's value for each setting."""


def common_weighting(settings: Settings) -> str:
    """What `auto` means for the main paper's classifiers, whose macro F1 is highest with balanced classes."""
    if settings.class_weight != "auto":
        return settings.class_weight
    return "none" if settings.library_defaults else "balanced"


def weigh(classifier: Any, kind: str) -> None:
    """Make it `none` or `balanced`, if it can be weighted at all."""
    if paths := _paths(classifier):
        path = paths[0]
        if type(getattr(classifier, "classifier", None)).__name__ == "RandomForestClassifier":
            path = paths[-1]  # Its own `class_weight`, which some versions treat differently from rows' weights.
        classifier.set_params(**{path: _VALUES[path.rpartition("__")[2]][kind]})


def weighting_of(classifier: Any) -> str:
    """`none`, `balanced`, or `other` for a network's half way and for weights that the user gave."""
    params = classifier.get_params()
    for path in _paths(classifier):
        if params[path]:
            return "balanced" if params[path] == _VALUES[path.rpartition("__")[2]]["balanced"] else "other"
    return "none"


def is_weighting(name: str) -> bool:
    """Whether a parameter's name is one of those that `weighting_of` sums up."""
    return name in _VALUES


def _paths(classifier: Any) -> list[str]:
    """Outermost first."""
    paths = [path for path in classifier.get_params() if is_weighting(path.rpartition("__")[2])]
    return sorted(paths, key=lambda path: path.count("__"))
