import numpy as np
import pytest
from scipy.optimize import minimize

from indotweet.estimators import LogisticClassifier

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(80, 6))
Y = X[:, 0] + RANDOM.normal(size=80) > 0


def test_c_weighs_the_loss_against_the_penalty():
    def objective(weights):
        return weights @ weights / 2 + 0.05 * np.logaddexp(0, -(2 * Y - 1) * (X @ weights)).sum()

    model = LogisticClassifier(C=0.05, fit_intercept=False, tol=1e-8).fit(X, Y)
    assert model.coef_[0] == pytest.approx(minimize(objective, np.zeros(6)).x, abs=1e-4)


def test_an_l1_penalty_drops_the_useless_features():
    assert np.flatnonzero(LogisticClassifier(C=0.1, l1_ratio=1, solver="saga").fit(X, Y).coef_).tolist() == [0]
