"""The catalogue's lines for the methods of the four classical papers."""

from indotweet.estimators.entries import Classifier, Features

FEATURES: dict[str, Features] = {}

SEQUENCES: dict[str, Features] = {}
"""What a name of features means to a classifier that reads words in order."""

CLASSIFIERS: dict[str, Classifier] = {}

EXPORTS: dict[str, str] = {}
"""The module of each class that `indotweet.estimators` offers."""
