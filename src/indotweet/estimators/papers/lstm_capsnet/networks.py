"""The LSTM and the capsule network as scikit-learn classifiers (Alikhashashneh et al. 2024)."""

from contextlib import suppress
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from indotweet.data.splits import hold_out
from indotweet.errors import UserError
from indotweet.estimators.pairing import MostProbable
from indotweet.estimators.papers.lstm_capsnet.sequences import Sequences

_FEWEST_TO_VALIDATE = 200
"""A tenth of fewer rows is too noisy to stop on, and is better spent on training."""


class _Network(MostProbable, BaseEstimator):
    """`balance` runs from 0, where rows count equally, to 1, where classes do. Half way, a small class is not drowned
    and the probabilities stay near the real shares."""

    kind: str

    def __init__(
        self,
        hidden: int = 64,
        dropout: float = 0.3,
        epochs: int = 12,
        patience: int = 2,
        batch_size: int = 64,
        learning_rate: float = 2e-3,
        random_state: int = 0,
        balance: float = 0.5,
    ) -> None:
        self.hidden = hidden
        self.dropout = dropout
        self.epochs = epochs
        self.patience = patience
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.random_state = random_state
        self.balance = balance

    def fit(self, X: Sequences, y: Any, groups: np.ndarray | None = None) -> Self:
        """A tenth of the rows, in whole `groups`, decides when to stop."""
        from indotweet.neural.word_networks.training import Schedule, train_network

        if min(self.hidden, self.epochs, self.patience, self.batch_size) < 1 or not 0 <= self.dropout < 1:
            raise UserError(f"{self.kind} needs sizes of 1 or more and a dropout from 0 to below 1, but got {self}.")
        self.classes_, classes = np.unique(y, return_inverse=True)
        train, valid = np.arange(len(classes)), np.arange(0)
        if len(classes) >= _FEWEST_TO_VALIDATE:
            with suppress(UserError):  # A class too small to share: train on every row, for every epoch.
                train, valid = hold_out(classes, train if groups is None else groups, 0.1, self.random_state)
        schedule = Schedule(
            self.epochs, self.patience, self.batch_size, self.learning_rate, self.random_state, self.balance
        )
        self.weights_ = train_network(self._design(X), schedule, X, classes, train, valid)
        return self

    def predict_proba(self, X: Sequences) -> np.ndarray:
        from indotweet.neural.word_networks.training import network_probabilities

        check_is_fitted(self)
        return network_probabilities(self._design(X), self.weights_, X)

    def _design(self, X: Sequences) -> Any:
        from indotweet.neural.word_networks.training import Design

        width = 100 if X.vectors is None else X.vectors.shape[1]
        return Design(self.kind, X.terms, width, len(self.classes_), self.hidden, self.dropout)


class LstmClassifier(_Network):
    """A two-way LSTM over the output of `WordSequences`, with `hidden` units each way."""

    kind = "lstm"


class CapsNetClassifier(_Network):
    """A capsule network over the output of `WordSequences`, with twice `hidden` convolution filters."""

    kind = "capsnet"
