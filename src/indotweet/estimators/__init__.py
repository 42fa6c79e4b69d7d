"""scikit-learn estimators. `build("tfidf:lr")` gives any pairing in the catalogue, with its default settings."""

from importlib import import_module
from typing import Any

_MODULES = {
    "build": "catalogue",
    "Pairing": "pairing",
    "Tfidf": "tfidf",
    "FrozenEncoder": "encoder",
    "FineTunedClassifier": "finetuned",
    "LogisticClassifier": "logistic",
    "SupportVectorClassifier": "support_vectors",
    "Reduced": "reduction",
    "BagOfWords": "papers.bag_of_words",
    "Word2Vec": "papers.word2vec",
    "KeywordFeatures": "papers.keyword_j48.keyword_features",
    "HotSpotFeatures": "papers.xmeans_hotspot.hotspot_features",
    "WordSequences": "papers.lstm_capsnet.sequences",
    "J48": "papers.keyword_j48.j48",
    "MultinomialBayes": "papers.bayes",
    "GaussianBayes": "papers.bayes",
    "CSBS": "papers.hybrid_bayes.csbs",
    "Hybrid": "papers.hybrid_bayes.hybrid",
    "XMeans": "papers.xmeans_hotspot.xmeans",
    "LstmClassifier": "papers.lstm_capsnet.networks",
    "CapsNetClassifier": "papers.lstm_capsnet.networks",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    """Import on first use, so that nobody waits for a library that their method does not need."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
