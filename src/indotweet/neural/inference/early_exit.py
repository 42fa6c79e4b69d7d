"""Letting easy texts leave at a middle layer, by exits fitted on the model's own answers for the texts at hand."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from threadpoolctl import ThreadpoolController

from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.network import Progress
from indotweet.neural.inference.int8 import Int8Network, text_means

SMALLEST_SAMPLE, SAMPLE_SHARE = 160, 1 / 16
"""The texts that go through every layer, to fit the exits."""
CAUTION = 2.1
"""A text leaves when its best class leads by at least this many standard errors."""
NEAR, NEAR_CAUTION = (1.5, 3.0), 2.5
"""Some models err most on just the texts that nearly leave. So the lead must also clear the errors of these guesses."""
CLASS_CAUTION, UNSEEN_CAUTION = 2.3, 3.5
"""A rare class hardly counts in the standard error, yet is guessed worst. So the lead must also be one that each
class's texts seldom give to another: this many deviations above their mean, or the second figure if they are few."""
PENALTIES = np.logspace(-3, 0.5, 8)
GROUP_TOKENS = 8192
"""Tokens whose vectors are held between layers: enough to fill the batches after most texts have left."""
_on_one_thread = ThreadpoolController().wrap(limits=1, user_api="blas")
"""NumPy's threads spin long after a product, on the cores that the next layer needs. That would slow it by a third."""


def margins(logits: np.ndarray) -> np.ndarray:
    """How far each row's best class is ahead of the next."""
    ranked = np.sort(logits)
    return ranked[:, -1] - ranked[:, -2]


def margin_errors(guessed: np.ndarray, true: np.ndarray) -> np.ndarray:
    """By how much each guess overstates the lead of its best class over all the others."""
    best = guessed.argmax(1)[:, None] == np.arange(guessed.shape[1])
    return margins(guessed) - _lead(true, best)


def _lead(logits: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """How far the class that is marked in each row is ahead of the best other."""
    return logits[chosen] - np.where(chosen, -np.inf, logits).max(1)


class Exit:
    """Guesses the logits from a text's mean vector at one layer, by kernel ridge regression.

    Its error is measured on texts that it was not fitted on: each text of the sample is guessed from all the others,
    which this regression does in closed form. The error is scaled up for a text that is unlike the sample.
    """

    @_on_one_thread
    def __init__(self, vectors: np.ndarray, logits: np.ndarray) -> None:
        self.centre, self.scale = vectors.mean(0), (vectors.std(0) + 1e-6) * np.sqrt(vectors.shape[1])
        self.sample = (vectors - self.centre) / self.scale
        logits = logits - logits.mean(1, keepdims=True)
        sizes, axes = np.linalg.eigh(self._likeness(vectors))
        inverses = {penalty: (axes / (sizes + penalty)) @ axes.T for penalty in PENALTIES}
        misses = {penalty: inverse @ logits / inverse.diagonal()[:, None] for penalty, inverse in inverses.items()}
        self.penalty = min(misses, key=lambda penalty: np.square(misses[penalty]).sum())
        self.inverse = inverses[self.penalty]
        self.weights = self.inverse @ logits

        guessed, doubts = logits - misses[self.penalty], self.inverse.diagonal() ** -0.5
        errors = margin_errors(guessed, logits) / doubts
        self.error = np.sqrt(np.mean(np.square(errors))) + 1e-12
        self.leads, self.errors = margins(guessed) / doubts / self.error, errors / self.error
        """Of the sample's guesses, in standard errors."""
        own = logits.argmax(1)[:, None] == np.arange(logits.shape[1])
        behind = -_lead(guessed, own) / doubts / self.error
        bars = [
            one.mean() + CLASS_CAUTION * one.std(ddof=1) * np.sqrt(1 + 1 / len(one)) if len(one) > 2 else UNSEEN_CAUTION
            for one in (behind[members] for members in own.T)
        ]
        self.bar = max(*bars, behind.max())
        """A lead that suits every class, and is above that of every wrong guess in the sample."""

    def _likeness(self, vectors: np.ndarray) -> np.ndarray:
        """A Gaussian kernel, plus a constant that stands for the intercept."""
        points = (vectors - self.centre) / self.scale
        distances = np.square(points).sum(1)[:, None] + np.square(self.sample).sum(1) - 2 * points @ self.sample.T
        return np.exp(-0.3 * distances.astype(float)) + 1

    @_on_one_thread
    def __call__(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The guessed logits, and the best class's lead in standard errors."""
        likeness = self._likeness(vectors)
        variances = (2 - (likeness @ self.inverse * likeness).sum(1)).clip(min=0) + self.penalty
        guessed = likeness @ self.weights
        return guessed, margins(guessed) / np.sqrt(variances) / self.error


def leads_needed(exits: Sequence[Exit]) -> np.ndarray:
    """For each exit, the lead at which a text may leave."""
    leads, errors = np.array([one.leads for one in exits]), np.array([one.errors for one in exits])
    near = errors[(leads > NEAR[0]) & (leads < NEAR[1])]
    caution = max(CAUTION, near.mean() + NEAR_CAUTION * near.std()) if len(near) else CAUTION
    return np.array([max(one.bar, caution) for one in exits])


class EarlyExits:
    """Runs a network, with exits in its upper layers. They are fitted afresh on each call, so none goes stale."""

    def __init__(self, network: Int8Network) -> None:
        self.network, self.depth = network, len(network.layers)
        self.stops = range(max(1, self.depth // 3), self.depth + network.reads_every_token)
        """The numbers of steps after which a text may leave."""

    def run(self, sequences: Sequence[np.ndarray], progress: Progress | None = None) -> np.ndarray:
        logits = np.empty((len(sequences), self.network.exact.model.config.num_labels), np.float32)
        size = max(SMALLEST_SAMPLE, int(SAMPLE_SHARE * len(sequences)))
        sample, others = np.split(np.random.default_rng(0).permutation(len(sequences)), [size])
        lengths, seen = np.array([len(ids) for ids in sequences]), dict[int, dict[int, np.ndarray]]()

        def watch(stop: int, rows: np.ndarray, vectors: np.ndarray) -> np.ndarray:
            seen.setdefault(stop, {}).update(zip(rows, vectors, strict=True))
            return np.ones(len(rows), bool)

        def let_leave(stop: int, rows: np.ndarray, vectors: np.ndarray) -> np.ndarray:
            logits[rows], leads = exits[stop](vectors)
            return ~(leads > needed[stop])

        def score(rows: np.ndarray, staying: Callable[[int, np.ndarray, np.ndarray], np.ndarray]) -> None:
            rows = rows[np.argsort(lengths[rows], kind="stable")]
            for group in _runs(lengths[rows], GROUP_TOKENS):
                self._climb(sequences, rows[group], lengths[rows[group]], staying, logits)
                if progress:
                    progress(len(rows[group]))

        score(sample, watch)
        if len(others):
            order = sample.tolist()
            exits = {stop: Exit(np.array([held[row] for row in order]), logits[sample]) for stop, held in seen.items()}
            needed = dict(zip(exits, leads_needed(list(exits.values())), strict=True)) if exits else {}
            score(others, let_leave)
        return logits

    def _climb(
        self,
        sequences: Sequence[np.ndarray],
        rows: np.ndarray,
        lengths: np.ndarray,
        staying: Callable[[int, np.ndarray, np.ndarray], np.ndarray],
        logits: np.ndarray,
    ) -> None:
        """Take `rows` up the layers. At each stop, `staying` is shown their mean vectors and says which go on."""
        network, device, tokens = self.network, torch.device("cpu"), torch.empty(0)

        def parts() -> list[tuple[slice, torch.Tensor]]:
            runs = _runs(lengths, network.exact.budget.tokens)
            return list(zip(runs, tokens.split([int(lengths[run].sum()) for run in runs]), strict=True))

        tokens = network.embed(Batch([sequences[row] for row in rows], device))
        for start, stop in pairwise(sorted({0, *self.stops, self.depth})):
            for run, x in parts():
                x.copy_(network.climb(x, Batch([sequences[row] for row in rows[run]], device), range(start, stop)))
            if stop in self.stops:
                stay = staying(stop, rows, text_means(tokens, lengths).numpy())
                if not stay.any():
                    return
                if not stay.all():
                    tokens = tokens.index_select(0, torch.from_numpy(np.flatnonzero(stay.repeat(lengths))))
                    rows, lengths = rows[stay], lengths[stay]
        for run, x in parts():
            logits[rows[run]] = network.finish(x, lengths[run])


def _runs(lengths: np.ndarray, tokens: int) -> list[slice]:
    """Neighbouring texts with about this many tokens together. A short last run joins the one before."""
    ends = lengths.cumsum()
    numbers = np.minimum((ends - lengths) // tokens, max(round(ends[-1] / tokens) - 1, 0))
    return [slice(*pair) for pair in pairwise([0, *(np.flatnonzero(np.diff(numbers)) + 1), len(lengths)])]
