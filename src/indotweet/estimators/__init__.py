"""scikit-learn estimators. `build("tfidf:lr")` gives any pairing in the catalogue, with its default settings."""

from importlib import import_module
from typing import Any

_MODULES = {
    "build": "catalogue",
    "Pairing": "pairing",
    "Tfidf": "tfidf",
    "FrozenEncoder": "encoder",
    "FineTunedClassifier": "finetuned",
    "SupportVectorClassifier": "support_vectors",
    "Reduced": "reduction",
    "BagOfWords": "bag_of_words",
    "Word2Vec": "word2vec",
    "KeywordFeatures": "keyword_features",
    "HotSpotFeatures": "hotspot_features",
    "WordSequences": "sequences",
    "J48": "j48",
    "MultinomialBayes": "bayes",
    "GaussianBayes": "bayes",
    "CSBS": "csbs",
    "Hybrid": "hybrid",
    "XMeans": "xmeans",
    "LstmClassifier": "networks",
    "CapsNetClassifier": "networks",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that nobody waits for a library that their method does not need."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
