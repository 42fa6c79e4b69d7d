"""The models that have a name. A new method costs one file and one line here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal

from indotweet import estimators as e
from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.weighting import common_weighting, weigh

if TYPE_CHECKING:
    from indotweet.estimators.pairing import Pairing

Kind = Literal["terms", "vectors", "sequences"]
KINDS: dict[Kind, str] = {
    "terms": "a sparse, non-negative weight for each term",
    "vectors": "one dense vector a text",
    "sequences": "a text's words in order",
}


@dataclass(frozen=True)
class Given:
    """What a classifier will be fitted on: features of one kind, and then this many numeric columns."""

    kind: Kind
    numeric: int = 0


@dataclass(frozen=True)
class Features:
    """A way to turn texts into numbers."""

    make: Callable[[Settings], Any]
    """Gives a transformer of raw texts.

    The transformer may have `prepare(texts)`, for work that learns nothing and so is done once for all folds. It
    returns something that an array of row numbers can index, and that `fit` and `transform` take in place of texts.
    """
    gives: Kind
    cost: float = 1.0
    """Rough CPU seconds to fit on 10,000 tweets. It orders the work and starts the estimate of the time."""
    partial: bool = False
    """Some texts keep no feature by design, so a comparison reports the share that do."""


@dataclass(frozen=True)
class Classifier:
    """A way to learn labels from features."""

    make: Callable[[Settings, Given], Any]
    """Gives a classifier with `predict_proba`.

    Its `fit` gets labels as 0, 1, ..., and the rows' `groups` if it has that parameter. It may have
    `extras(feature_names, labels)`, which gives `{file name: text or DataFrame}` to save beside the model.
    """
    takes: tuple[Kind, ...] = ("terms", "vectors")
    cost: float = 1.0
    """Rough CPU seconds to fit on 10,000 tweets."""
    numeric: Literal["ranked", "raw"] | None = "ranked"
    """How numeric columns follow the features: as ranks from 0 to 1, as they are, or (None) not at all."""
    weighted: bool = False
    """With `class_weight: auto` it gets the `common_weighting`. Otherwise it stays as its paper has it."""


def _lazy(function: str) -> Callable[..., Any]:
    """A `module:function` of this package, imported when it is called."""
    return lambda *arguments: resolve_name(f"indotweet.estimators.{function}")(*arguments)


_stems = _lazy("papers.bag_of_words:word_normalizer")
FEATURES = {
    "tfidf": Features(_lazy("tfidf:make"), "terms", cost=0.3),
    "bert": Features(_lazy("encoder:make"), "vectors", cost=0.0),
    "bow": Features(lambda s: e.BagOfWords(normalizer=_stems(s)), "terms", cost=0.1),
    "word2vec": Features(lambda s: e.Word2Vec(random_state=s.seed, normalizer=_stems(s)), "vectors", cost=3),
    "bwf": Features(_lazy("papers.keyword_j48.keyword_features:make"), "terms", cost=3, partial=True),
    "hotspot": Features(lambda s: e.HotSpotFeatures(random_state=s.seed, normalizer=_stems(s)), "terms", cost=3),
}
SEQUENCES = {
    "tfidf": Features(lambda s: e.WordSequences(normalizer=_stems(s)), "sequences", cost=0.1),
    "word2vec": Features(
        lambda s: e.WordSequences(e.Word2Vec(random_state=s.seed), normalizer=_stems(s)), "sequences", cost=3
    ),
}
"""What a name of features means to a classifier that reads words in order."""
CLASSIFIERS = {
    "lr": Classifier(_lazy("classifiers:logistic_regression"), cost=1, weighted=True),
    "svc": Classifier(_lazy("classifiers:support_vectors"), cost=6, weighted=True),
    "rf": Classifier(_lazy("classifiers:random_forest"), cost=6, weighted=True),
    "lightgbm": Classifier(_lazy("classifiers:lightgbm"), cost=6, weighted=True),
    "xgboost": Classifier(_lazy("classifiers:xgboost"), cost=8, weighted=True),
    "adaboost": Classifier(_lazy("classifiers:adaboost"), cost=5, weighted=True),
    "dt": Classifier(_lazy("classifiers:decision_tree"), cost=1, weighted=True),
    "j48": Classifier(lambda s, given: e.J48(), cost=5, numeric="raw"),
    "mnb": Classifier(lambda s, given: e.MultinomialBayes(None, given.numeric), cost=0.1, numeric="raw"),
    "gnb": Classifier(lambda s, given: e.GaussianBayes(pooling=float(given.kind == "terms")), cost=0.1),
    "csbs": Classifier(lambda s, given: e.CSBS(given.numeric), ("terms",), cost=0.1, numeric="raw"),
    "hybrid": Classifier(lambda s, given: e.Hybrid(None, given.numeric, random_state=s.seed), ("terms",), 0.5, "raw"),
    "lstm": Classifier(lambda s, given: e.LstmClassifier(random_state=s.seed), ("sequences",), 10, numeric=None),
    "capsnet": Classifier(lambda s, given: e.CapsNetClassifier(random_state=s.seed), ("sequences",), 10, numeric=None),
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
    features = recipe.features.make(settings)
    given = Given(recipe.features.gives, len(numeric) if recipe.classifier.numeric else 0)
    classifier = recipe.classifier.make(settings, given)
    if recipe.classifier.weighted or settings.class_weight != "auto":
        weigh(classifier, common_weighting(settings))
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
    forms = [table[recipe.features_name].make(settings) for table in (FEATURES, SEQUENCES)]
    return {
        name: value
        for name, value in params.items()
        if paths_to(name, features) or not any(paths_to(name, form) for form in forms)
    }


def _check_param_names(params: dict[str, Any]) -> None:
    for key in params:
        if key == "bert":
            raise UserError("params.bert is not used. Set --model, --max-length and --pooling themselves.")
        if key in ("finetune", *HEADS):
            continue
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
