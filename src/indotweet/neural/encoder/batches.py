"""Batches without padding: the tokens of several texts, laid end to end."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from indotweet.progress import note

NARROWEST = 16
"""Softmax over fewer numbers than a vector register holds is several times slower."""


class Batch:
    """Where each text's tokens lie. The bookkeeping is done in NumPy, so a GPU is never waited for."""

    def __init__(self, sequences: Sequence[np.ndarray], device: torch.device) -> None:
        self.device = device
        self.lengths = np.fromiter(map(len, sequences), dtype=np.int64)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.width = int(self.lengths.max())
        self.owner = np.repeat(np.arange(len(sequences)), self.lengths)
        """Each token's text."""
        self.position = np.arange(len(self.owner)) - self.starts[self.owner]
        self.ids = self.tensor(np.concatenate(sequences).astype(np.int64))

    def tensor(self, array: np.ndarray) -> torch.Tensor:
        tensor = torch.from_numpy(array)
        return tensor.pin_memory().to(self.device, non_blocking=True) if self.device.type == "cuda" else tensor

    @cached_property
    def _cells(self) -> tuple[torch.Tensor, torch.Tensor]:
        return self.tensor(self.owner), self.tensor(self.position)

    @cached_property
    def attention_mask(self) -> torch.Tensor:
        return self.tensor((np.arange(self.width) < self.lengths[:, None]).astype(np.int64))

    def pad(self, tokens: torch.Tensor) -> torch.Tensor:
        """`(tokens, size)` -> `(texts, width, size)`, with zeros after each text."""
        padded = tokens.new_zeros(len(self.lengths), self.width, tokens.shape[1])
        return padded.index_put(self._cells, tokens)


class Shelves:
    """A batch arranged for attention, which alone needs rectangles.

    A rack is a rectangle of shelves, each as wide as the rack's longest text. Short texts share a shelf, and a mask
    keeps neighbours apart. Attention costs the square of the width, so on a CPU the few long texts get their own rack.
    """

    def __init__(self, batch: Batch, heads: int) -> None:
        self.heads = heads
        self.shapes: list[tuple[int, int, int]] = []
        self.masks: list[torch.Tensor | None] = []
        head, places, tokens, rows = np.arange(heads), np.empty_like(batch.lengths), [], 0
        # For each token and head: its row among the shelved rows, and the first row and the size of its rack.
        shelved, first, size = (np.empty((len(batch.owner), heads), np.int64) for _ in range(3))
        for texts in _racks(batch.lengths) if batch.device.type == "cpu" else [np.arange(len(batch.lengths))]:
            width = max(int(batch.lengths[texts].max()), NARROWEST)
            count, places[texts] = _shelve(batch.lengths[texts], width)
            held = np.flatnonzero(np.isin(batch.owner, texts))
            shelf, offset = np.divmod(places[batch.owner[held]] + batch.position[held], width)
            token, owner = np.zeros((count, 1, width), np.int64), np.full((count, 1, width), -1)
            token[shelf, 0, offset], owner[shelf, 0, offset] = held, batch.owner[held]
            shelved[held] = rows + (shelf[:, None] * heads + head) * width + offset[:, None]
            first[held], size[held] = rows, count * heads * width
            rows += count * heads * width
            tokens.append(token)
            self.shapes.append((count, heads, width))
            self.masks.append(None if (batch.lengths[texts] == width).all() else _mask(batch.tensor(owner)))

        # One gather both shelves the tokens and splits the heads. Its inverse is another gather.
        part = np.arange(3)
        join = shelved, np.concatenate([(token * heads + head[:, None]).ravel() for token in tokens])
        split = (
            np.concatenate([((t * 3 + part.reshape(3, 1, 1, 1)) * heads + head[:, None]).ravel() for t in tokens]),
            (shelved + 2 * first)[:, None] + part[:, None] * size[:, None],
        )
        self._join, self._split = ([batch.tensor(index.ravel()) for index in pair] for pair in (join, split))

    def split(self, projected: torch.Tensor) -> list[tuple[torch.Tensor, ...]]:
        """`(tokens, 3 * size)` -> for each rack, queries, keys and values `(shelves, heads, width, size / heads)`."""
        rows = _Gather.apply(projected.view(len(projected) * 3 * self.heads, -1), *self._split)
        parts = rows.split([math.prod(shape) for shape in self.shapes for _ in range(3)])
        return [tuple(x.view(*shape, -1) for x in parts[3 * i : 3 * i + 3]) for i, shape in enumerate(self.shapes)]

    def join(self, contexts: list[torch.Tensor]) -> torch.Tensor:
        """For each rack `(shelves, heads, width, size / heads)` -> `(tokens, size)`."""
        size = contexts[0].shape[-1]
        rows = [context.reshape(-1, size) for context in contexts]
        return _Gather.apply(torch.cat(rows) if rows[1:] else rows[0], *self._join).view(-1, self.heads * size)


def _mask(owners: torch.Tensor) -> torch.Tensor:
    """Empty slots attend only to each other, so whatever they hold reaches no text, forward or backward."""
    return torch.where(owners[..., None] == owners[:, :, None], 0.0, -torch.inf)


def _racks(lengths: np.ndarray) -> list[np.ndarray]:
    """The texts in one rack, or in two if the best cut by length saves a fifth of the attention."""
    order = np.argsort(lengths, kind="stable")
    ranked = lengths[order]
    below = np.cumsum(ranked)
    cost = below * ranked + (below[-1] - below) * ranked[-1]
    return np.split(order, [cost.argmin() + 1]) if cost.min() < 0.8 * cost[-1] else [order]


class _Gather(torch.autograd.Function):
    """`index_select` with a known inverse, which spares the backward pass a slow scatter."""

    @staticmethod
    def forward(ctx: Any, rows: torch.Tensor, index: torch.Tensor, inverse: torch.Tensor) -> torch.Tensor:
        ctx.inverse = inverse
        return rows.index_select(0, index)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return gradient.index_select(0, ctx.inverse), None, None


def _shelve(lengths: np.ndarray, width: int) -> tuple[int, np.ndarray]:
    """The number of shelves and each text's first slot: the longest text left, then short ones while they fit."""
    order, places = np.argsort(lengths, kind="stable").tolist(), np.empty_like(lengths)
    shelves = shortest = 0
    while shortest < len(order):
        text = order.pop()
        places[text], used = shelves * width, lengths[text]
        while shortest < len(order) and used + lengths[order[shortest]] <= width:
            places[order[shortest]] = shelves * width + used
            used += lengths[order[shortest]]
            shortest += 1
        shelves += 1
    return shelves, places


class Budget:
    """The most tokens in one pass through the encoder. It halves whenever the device runs out of memory."""

    def __init__(self, device: torch.device, cpu: int, gpu: int) -> None:
        self.tokens = gpu if device.type == "cuda" else cpu

    def divide(self, lengths: Sequence[int] | np.ndarray) -> list[np.ndarray]:
        """The indices of texts, longest first, in runs of about equal size that keep near the budget."""
        order = np.argsort(-np.asarray(lengths), kind="stable")
        ends = np.cumsum(np.asarray(lengths)[order])
        runs = -(-ends[-1] // self.tokens)
        return np.split(order, np.flatnonzero(np.diff((ends - 1) * runs // ends[-1])) + 1)

    def fit(self, work: Callable[[], Any]) -> Any:
        """Call `work`, which divides its texts by this budget, until it fits in memory."""
        while True:
            try:
                return work()
            except torch.OutOfMemoryError:
                if self.tokens <= 64:
                    raise
            self.tokens //= 2
            torch.cuda.empty_cache()
            note(f"Out of memory: trying again with {self.tokens} tokens at a time. The results stay the same.")
