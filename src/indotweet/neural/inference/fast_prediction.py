"""`predict --fast`: score every text cheaply, and only the close calls again exactly."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from indotweet.neural.encoder import onednn
from indotweet.neural.encoder.network import Network, Progress
from indotweet.neural.hardware import DTYPES
from indotweet.neural.inference.early_exit import EarlyExits, margin_errors, margins
from indotweet.neural.inference.int8 import Int8Network

SAMPLE = 24
"""Texts for finding the ranges of the activations."""
TOKENS_FOR_HALF, TOKENS_FOR_INT8 = 2000, 6000
"""With fewer tokens, setting that arithmetic up can take longer than it saves. Both times grow with the weights."""
FEWEST_CHECKED = 16
INT8_CAUTION = 1.75
"""A call is close if the best class leads by less than this many standard errors of the 8-bit arithmetic."""
HALF_PRECISION_MARGIN = 0.06
"""Several times the error that 16-bit arithmetic leaves in the gap between two logits."""


class Cascade:
    """Scores every text the cheapest way that repays its set-up, and the close calls again exactly."""

    def __init__(self, network: Callable[[str], Network], precision: str) -> None:
        """`network` gives the model in a precision, and `precision` is the fastest one."""
        self.network, self.precision, self.exact = network, precision, network("fp32")
        self.tokens_seen = 0
        self.sample: Sequence[np.ndarray] = ()
        """Texts like those to come, for the ranges of 8-bit arithmetic."""

    @cached_property
    def _int8(self) -> EarlyExits | None:
        model = self.exact.model
        if model.device.type != "cpu" or not self.exact.fast or not onednn.largest_int8_weight(DTYPES[self.precision]):
            return None
        return EarlyExits(Int8Network(self.exact, self.precision, self.sample))

    def run(self, sequences: Sequence[np.ndarray], progress: Progress | None = None) -> np.ndarray:
        tokens = sum(map(len, sequences))
        self.tokens_seen += tokens
        if tokens >= TOKENS_FOR_INT8 and len(sequences) >= 4 * FEWEST_CHECKED and self._int8:
            return self._settled(sequences, self._int8.run(sequences, progress))
        if self.precision == "fp32" or self.tokens_seen < TOKENS_FOR_HALF:
            return self.exact.run(sequences, progress)
        logits = self.network(self.precision).run(sequences, progress)
        close = np.flatnonzero(~(margins(logits) >= HALF_PRECISION_MARGIN))  # An overflow in fp16 is passed on too.
        if len(close):
            logits[close] = self.exact.run([sequences[i] for i in close.tolist()])
        return logits

    def _settled(self, sequences: Sequence[np.ndarray], rough: np.ndarray) -> np.ndarray:
        """Score texts again, closest call first, until the next is clear of the error that this has shown."""
        order, logits = np.argsort(margins(rough), kind="stable"), rough.copy()
        done, wanted = 0, FEWEST_CHECKED
        while done < wanted:
            rows, done = order[done:wanted], wanted
            logits[rows] = self.exact.run([sequences[i] for i in rows])
            error = np.sqrt(np.mean(np.square(margin_errors(rough[order[:done]], logits[order[:done]]))))
            wanted = min(int((margins(rough) < INT8_CAUTION * error).sum()), 2 * done)
        return logits
