import numpy as np
import pytest

from indotweet.config import Settings
from indotweet.estimators.catalogue import CLASSIFIERS, build
from indotweet.estimators.weighting import weighting_of


@pytest.mark.parametrize("name", ["lr", "svc", "rf", "lightgbm", "xgboost", "adaboost", "dt", "mnb", "gnb", "hybrid"])
def test_balanced_classes_get_even_odds_where_the_features_say_nothing(name):
    X, y = np.ones((200, 3)), (np.arange(200) % 10 == 0).astype(int)
    params = {name: {"n_estimators": 20}} if name in ("rf", "lightgbm", "xgboost", "adaboost") else {}
    odds = {}
    for kind in ("none", "balanced"):
        classifier = build(f"bow:{name}", Settings(class_weight=kind, params=params)).classifier
        assert weighting_of(classifier) == kind
        if name == "adaboost" and kind == "balanced":  # It refuses a first tree that is no better than chance.
            return
        odds[kind] = classifier.fit(X, y).predict_proba(X[:1])[0, 1]
    assert odds["none"] < 0.2
    assert odds["balanced"] == pytest.approx(0.5, abs=0.1)


def test_by_default_the_seven_are_balanced_and_the_papers_methods_are_as_published():
    used = {name: weighting_of(build(f"tfidf:{name}", Settings()).classifier) for name in CLASSIFIERS}
    assert list(used.values()) == ["balanced"] * 7 + ["none"] * 5 + ["other"] * 2
