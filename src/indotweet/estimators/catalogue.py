"""The models that have a name. A new method costs one file and one line here."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.catalogue_entries import KINDS, Classifier, Features, Given, find

if TYPE_CHECKING:
    from indotweet.estimators.pairing import Pairing

FEATURES = {
    "tfidf": Features("tfidf:make", "terms", cost=0.3),
    "bert": Features("encoder:make", "vectors", cost=0.0),
    "bow": Features("papers.builders:bow", "terms", cost=0.1),
    "word2vec": Features("papers.builders:word2vec", "vectors", cost=6),
    "bwf": Features("papers.builders:bwf", "terms", cost=6, partial=True),
    "hotspot": Features("papers.builders:hotspot", "terms", cost=3),
}
SEQUENCES = {
    "tfidf": Features("papers.builders:tfidf_sequences", "sequences", cost=0.1),
    "word2vec": Features("papers.builders:word2vec_sequences", "sequences", cost=6),
}
"""What a name of features means to a classifier that reads words in order."""
CLASSIFIERS = {
    "lr": Classifier("classifiers:logistic_regression", cost=1),
    "svc": Classifier("classifiers:support_vectors", cost=6),
    "rf": Classifier("classifiers:random_forest", cost=6),
    "lightgbm": Classifier("classifiers:lightgbm", cost=6),
    "xgboost": Classifier("classifiers:xgboost", cost=8),
    "adaboost": Classifier("classifiers:adaboost", cost=5),
    "dt": Classifier("classifiers:decision_tree", cost=1),
    "j48": Classifier("papers.builders:j48", cost=5, numeric="raw"),
    "mnb": Classifier("papers.builders:mnb", cost=0.1, numeric="raw"),
    "gnb": Classifier("papers.builders:gnb", cost=0.1),
    "csbs": Classifier("papers.builders:csbs", ("terms",), cost=0.1, numeric="raw"),
    "hybrid": Classifier("papers.builders:hybrid", ("terms",), cost=0.5, numeric="raw"),
    "lstm": Classifier("papers.builders:lstm", ("sequences",), cost=10, numeric=None),
    "capsnet": Classifier("papers.builders:capsnet", ("sequences",), cost=10, numeric=None),
}
MAJORITY = "majority"
HEADS = ["finetune:gelu", "finetune:tanh", "finetune:none"]
BASELINES = [
    f"{features}:{classifier}"
    for features in ("tfidf", "bert")
    for classifier in ("lr", "svc", "rf", "lightgbm", "xgboost", "adaboost", "dt")
]
SETS = {"paper": BASELINES + HEADS, "baselines": BASELINES, "finetune": HEADS}


@dataclass(frozen=True)
class Recipe:
    """A `FEATURES:CLASSIFIER` name, looked up."""

    features_name: str
    classifier_name: str
    features: Features
    classifier: Classifier


def expand(models: list[str]) -> list[str]:
    """Model names, each once, with the names of sets replaced by their members. No name means the paper's 17."""
    names = [name.strip().lower() for name in models or ["paper"]]
    return list(dict.fromkeys(member for name in names for member in SETS.get(name, [name])))


def look_up(name: str) -> Recipe:
    """The entries behind a name. A pairing that cannot work is refused, with the reason."""
    features_name, colon, classifier_name = name.partition(":")
    if not colon or features_name == "finetune":
        raise UserError(
            f"Expected FEATURES:CLASSIFIER, such as tfidf:lr, but got {name!r}. "
            f"A comparison also takes {', '.join([*HEADS, *SETS])}."
        )
    features = _entry(FEATURES, features_name, f"features in {name}")
    classifier = _entry(CLASSIFIERS, classifier_name, f"classifier in {name}")
    offers = {**FEATURES, **SEQUENCES} if "sequences" in classifier.takes else FEATURES
    if offers[features_name].gives not in classifier.takes:
        fitting = [f"{other}:{classifier_name}" for other, entry in offers.items() if entry.gives in classifier.takes]
        raise UserError(
            f"{name} cannot work: {classifier_name} needs {' or '.join(KINDS[kind] for kind in classifier.takes)}, "
            f"and {features_name} gives {KINDS[features.gives]}. Use {' or '.join(fitting)}."
        )
    return Recipe(features_name, classifier_name, offers[features_name], classifier)


def build(name: str, settings: Settings | None = None, numeric: Sequence[str] | None = None) -> "Pairing":
    """An unfitted `FEATURES:CLASSIFIER`, with `settings.params` applied. `numeric` names the numeric columns."""
    from indotweet.estimators.hyperparameters import apply
    from indotweet.estimators.pairing import Pairing

    settings = settings or Settings()
    recipe = look_up(name)
    _check_param_names(settings.params)
    numeric = tuple(settings.numeric if numeric is None else numeric)
    features = find(recipe.features.make)(settings)
    classifier = find(recipe.classifier.make)(
        settings, Given(recipe.features.gives, len(numeric) if recipe.classifier.numeric else 0)
    )
    apply(features, _own_params(recipe, features, settings), recipe.features_name)
    for key in (recipe.classifier_name, name):
        apply(classifier, settings.params.get(key, {}), key)
    return Pairing(features, classifier, numeric, recipe.classifier.numeric)


def _own_params(recipe: Recipe, features: Any, settings: Settings) -> dict[str, Any]:
    """A name of features can also mean a sequence. Each form ignores the hyperparameters that only the other has."""
    from indotweet.estimators.hyperparameters import paths_to

    params = settings.params.get(recipe.features_name, {})
    if not params or recipe.features_name not in SEQUENCES:
        return params
    forms = [find(table[recipe.features_name].make)(settings) for table in (FEATURES, SEQUENCES)]
    return {
        name: value
        for name, value in params.items()
        if paths_to(name, features) or not any(paths_to(name, form) for form in forms)
    }


def _check_param_names(params: dict[str, Any]) -> None:
    for key in params:
        if key in ("bert", "finetune", *HEADS):
            raise UserError(f"params.{key} is not used. Set --model, --max-length, --epochs and the like themselves.")
        if ":" in key:
            look_up(key)
        else:
            _entry({**FEATURES, **CLASSIFIERS}, key, "name under params")


def _entry(table: dict[str, Any], name: str, role: str) -> Any:
    if name not in table:
        near = get_close_matches(name, table, n=1)
        advice = f" Did you mean {near[0]}?" if near else ""
        raise UserError(f"The {role} should be one of {', '.join(table)}, but is {name!r}.{advice}")
    return table[name]
