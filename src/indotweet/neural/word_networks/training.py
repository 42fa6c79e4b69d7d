"""Training and running the LSTM and the capsule network, on the CPU. Arrays go in and come out."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from indotweet.neural.word_networks.layers import CapsNet, Lstm, SequenceNetwork
from indotweet.statistics.class_weights import row_weights

_NETWORKS = {"lstm": Lstm, "capsnet": CapsNet}
_MIN_STEPS = 25
"""An epoch has at least this many updates, or a small corpus would stop before it had learned anything."""

Weights = dict[str, np.ndarray]


@dataclass(frozen=True)
class Design:
    """A network's kind and sizes."""

    kind: str
    words: int
    width: int
    classes: int
    hidden: int
    dropout: float

    def build(self) -> SequenceNetwork:
        return _NETWORKS[self.kind](self.words, self.width, self.classes, self.hidden, self.dropout)


@dataclass(frozen=True)
class Schedule:
    """How to train."""

    epochs: int
    patience: int
    batch_size: int
    learning_rate: float
    seed: int
    balance: float


def train_network(
    design: Design, schedule: Schedule, texts: Any, classes: np.ndarray, train: np.ndarray, valid: np.ndarray
) -> Weights:
    """The weights of the epoch with the lowest loss on the `valid` rows, or of the last epoch if there are none.

    `texts` has `lengths`, `padded(rows)` and the starting word `vectors`, or None.
    """
    random, targets = np.random.default_rng(schedule.seed), torch.as_tensor(classes, dtype=torch.long)
    worth = torch.as_tensor(row_weights(classes, "balanced") ** schedule.balance, dtype=torch.float32)
    worth /= worth.mean()
    passes = math.ceil(_MIN_STEPS / math.ceil(len(train) / schedule.batch_size))
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.default_generator.manual_seed(schedule.seed)
        network = design.build()
        with torch.no_grad():
            start = network.embedding.weight[1:]
            start.copy_(start * 0.1 if texts.vectors is None else torch.tensor(texts.vectors))
        optimizer = torch.optim.Adam(network.parameters(), lr=schedule.learning_rate, fused=True)
        # A running mean of the weights scores better than the weights themselves, and varies less between epochs.
        steps = passes * len(train) / min(len(train), schedule.batch_size)
        average: Any = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(1 - 2 / steps))
        best: Weights = {}
        best_loss, best_epoch = math.inf, 0
        for epoch in range(schedule.epochs):
            for _ in range(passes):
                for rows in _shuffled_batches(train, texts.lengths, schedule.batch_size, random):
                    optimizer.zero_grad()
                    losses = network.losses(network(*map(torch.from_numpy, texts.padded(rows))), targets[rows])
                    (losses * worth[rows]).mean().backward()
                    optimizer.step()
                    average.update_parameters(network)
            loss = 0.0
            if len(valid):
                loss = float(network.losses(_scores(average.module, texts, valid), targets[valid]) @ worth[valid])
            if loss <= best_loss or not best:
                best_loss, best_epoch = loss, epoch
                best = {name: value.numpy().copy() for name, value in average.module.state_dict().items()}
            elif epoch - best_epoch >= schedule.patience:
                break
    return best


def network_probabilities(design: Design, weights: Weights, texts: Any) -> np.ndarray:
    """Probabilities `(texts, classes)`."""
    if not len(texts.lengths):
        return np.zeros((0, design.classes))
    with torch.random.fork_rng(devices=[]):
        network = design.build()
    network.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})
    return network.probabilities(_scores(network, texts, np.arange(len(texts.lengths))).double()).numpy()


@torch.no_grad()
def _scores(network: SequenceNetwork, texts: Any, rows: np.ndarray) -> torch.Tensor:
    network.eval()
    order = np.argsort(texts.lengths[rows], kind="stable")
    batches = _cut(rows[order], 128)
    return torch.cat([network(*map(torch.from_numpy, texts.padded(batch))) for batch in batches])[np.argsort(order)]


def _shuffled_batches(rows: np.ndarray, lengths: np.ndarray, size: int, random: np.random.Generator) -> list[Any]:
    """Batches of like length, in random order: length predicts the label, so a sweep by length would mislead."""
    pools = _cut(random.permutation(rows), 8 * size)
    batches = [batch for pool in pools for batch in _cut(pool[np.argsort(lengths[pool], kind="stable")], size)]
    return [batches[index] for index in random.permutation(len(batches))]


def _cut(rows: np.ndarray, size: int) -> list[np.ndarray]:
    return np.array_split(rows, math.ceil(len(rows) / size))
