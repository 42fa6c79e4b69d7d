import numpy as np

from indotweet.estimators.papers.bayes import MultinomialBayes
from indotweet.estimators.papers.hybrid_bayes.hybrid import NEVER, Hybrid


def payments():
    """One word for all. The small class has one exact amount, which CSBS sees and ranges of amounts blur."""
    amounts = np.concatenate([np.full(30, 500.5), np.arange(1000)])
    return np.column_stack([np.ones(1030), amounts]), np.array(["fee"] * 30 + ["other"] * 1000)


def test_routes_when_that_helps_inside_the_training_rows():
    X, y = payments()
    hybrid = Hybrid(numeric=1).fit(X, y)
    assert hybrid.threshold_ > NEVER
    assert hybrid.score(X, y) > MultinomialBayes(numeric=1).fit(X, y).score(X, y)


def test_is_naive_bayes_when_routing_does_not_help():
    random = np.random.default_rng(0)
    X, y = random.poisson(1, (300, 6)), random.random(300) < 0.25
    hybrid = Hybrid().fit(X, y)
    assert hybrid.threshold_ == NEVER
    assert np.array_equal(hybrid.predict_proba(X), MultinomialBayes().fit(X, y).predict_proba(X))


def test_a_rows_label_never_decides_its_route():
    random = np.random.default_rng(0)
    rows = random.poisson(1, (100, 4)) + 1
    y = rows[:, 0] + random.normal(size=100) > rows[:, 1]
    # Twins: the same features under opposite labels, so naive Bayes is right about one and wrong about the other.
    X, y = np.vstack([rows, rows, rows[:30]]), np.concatenate([y, y, ~y[:30]])
    hybrid = Hybrid(threshold=0.15).fit(X, y)
    routed, wrong = hybrid.routed(X), hybrid.bayes_.predict(X) != y
    assert np.array_equal(routed[:30], routed[200:])
    assert np.array_equal(routed, np.ptp(hybrid.bayes_.predict_proba(X), axis=1) < 0.15)
    assert (routed & ~wrong).any() and (~routed & wrong).any()
    assert np.array_equal(hybrid.predict(X), np.where(routed, hybrid.csbs_.predict(X), hybrid.bayes_.predict(X)))
