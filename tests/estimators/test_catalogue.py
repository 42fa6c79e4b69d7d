import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from indotweet import estimators
from indotweet.config import parse_assignments, resolve
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build, expand


def test_the_default_is_the_papers_17():
    assert len(expand([])) == 17
    assert expand(["TFIDF:lr", "finetune", "tfidf:lr"]) == [
        "tfidf:lr",
        "finetune:gelu",
        "finetune:tanh",
        "finetune:none",
    ]


@pytest.mark.parametrize(
    ("name", "params", "message"),
    [
        ("lr", {}, "FEATURES:CLASSIFIER"),
        ("tfidf:svm", {}, "Did you mean svc"),
        ("bert:lstm", {}, "lstm needs a text's words in order.*tfidf:lstm"),
        ("tfidf:lr", {"lr": {"c": 2}}, "Did you mean C"),
        ("bert:lr", {"bert": {"model": "another"}}, "Set --model"),
        ("tfidf:lr", {"logistic": {"C": 2}}, "name under params"),
    ],
)
def test_mistakes_are_explained(name, params, message):
    with pytest.raises(UserError, match=message):
        build(name, resolve(params=params))


def test_params_reach_every_depth_and_a_pairings_own_win():
    assignments = ["lr.C=1e-3", "bert:lr.C=5", "tfidf.word_ngrams=[1,3]", "adaboost.max_depth=2"]
    settings = resolve(**parse_assignments(f"params.{item}" for item in assignments))
    assert build("tfidf:lr", settings).classifier.C == 0.001
    assert build("bert:lr", settings).classifier[-1].C == 5
    assert build("tfidf:lr", settings).features.word_ngrams == (1, 3)
    assert build("tfidf:adaboost", settings).classifier.classifier.estimator.max_depth == 2


def test_words_and_sequences_of_one_name_each_take_their_own_params():
    settings = resolve(params={"tfidf": {"char_ngrams": None, "max_words": 3}})
    assert build("tfidf:lr", settings).features.char_ngrams is None
    assert build("tfidf:lstm", settings).features.max_words == 3


def test_columns_that_were_not_named_are_never_features():
    rows = pd.DataFrame({"text": "sama saja", "label": [0, 1] * 20})
    assert build("tfidf:dt").fit(rows, rows["label"]).score(rows, rows["label"]) == 0.5


def test_every_export_exists():
    assert all(getattr(estimators, name).__name__ == name for name in estimators.__all__)


def test_scikit_learns_tools_take_the_estimators(tweets):
    search = GridSearchCV(build("tfidf:lr"), {"features__char_ngrams": [None], "classifier__C": [1, 3]}, cv=2)
    assert search.fit(tweets["text"], tweets["label"]).best_score_ > 0.9
    pipeline = make_pipeline(estimators.Tfidf(), LogisticRegression())
    assert cross_val_score(pipeline, list(tweets["text"]), tweets["label"], cv=2).min() > 0.9


def test_a_numeric_column_with_gaps_is_learned_from():
    amount = np.random.default_rng(0).normal(size=200)
    rows, labels = pd.DataFrame({"text": "bayar toko", "amount": amount}), np.where(amount > 0, "big", "small")
    rows.loc[:5, "amount"] = np.nan
    model = build("tfidf:lr", numeric=["amount"]).fit(rows[:150], labels[:150])
    assert model.score(rows[150:], labels[150:]) > 0.9
    with pytest.raises(UserError, match="numeric column 'amount'"):
        model.predict(["bayar toko"])
