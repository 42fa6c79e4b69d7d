"""The catalogue's lines for the methods of the four classical papers."""

from indotweet.estimators.entries import Classifier, Features

FEATURES = {
    "bow": Features("other_defaults:bow", "terms", cost=0.1),
    "word2vec": Features("other_defaults:word2vec", "vectors", cost=6),
    "bwf": Features("other_defaults:bwf", "terms", cost=6, partial=True),
    "hotspot": Features("other_defaults:hotspot", "terms", cost=3),
}

SEQUENCES = {
    "tfidf": Features("other_defaults:tfidf_sequences", "sequences", cost=0.1),
    "word2vec": Features("other_defaults:word2vec_sequences", "sequences", cost=6),
}
"""What a name of features means to a classifier that reads words in order."""

CLASSIFIERS = {
    "j48": Classifier("other_defaults:j48", cost=5, numeric="raw"),
    "mnb": Classifier("other_defaults:mnb", cost=0.1, numeric="raw"),
    "gnb": Classifier("other_defaults:gnb", cost=0.1),
    "csbs": Classifier("other_defaults:csbs", ("terms",), cost=0.1, numeric="raw"),
    "hybrid": Classifier("other_defaults:hybrid", ("terms",), cost=0.5, numeric="raw"),
    "lstm": Classifier("other_defaults:lstm", ("sequences",), cost=10, numeric=None),
    "capsnet": Classifier("other_defaults:capsnet", ("sequences",), cost=10, numeric=None),
}

EXPORTS = {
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
"""The module of each class that `indotweet.estimators` offers."""
