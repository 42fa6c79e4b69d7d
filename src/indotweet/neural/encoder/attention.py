"""Attention needs rectangles, and a batch has none. These are two ways to arrange its tokens in them.

Both put texts on shelves: rows of one width that several short texts share, kept apart by a mask. `Racks` spends the
least arithmetic, which suits a CPU. `Grid` launches the fewest operations in the fewest shapes, which suits a GPU.
"""

import math
from typing import Any

import numpy as np
import torch

from indotweet.neural.encoder.batches import Batch

NARROWEST = 16
"""Softmax over fewer numbers than a vector register holds is several times slower."""
GRID_WIDTH = 128
FREE_SLOTS = 1024
"""A GPU computes on this many empty slots in less time than it takes to be told to skip them."""


class Racks:
    """Rectangles of shelves, each as wide as its longest text. The dense layers never see their empty slots.

    Attention costs the square of the width, so the few long texts get a rack of their own.
    """

    def __init__(self, batch: Batch, heads: int) -> None:
        self.heads, self.starts = heads, batch.starts
        self.shapes: list[tuple[int, int, int]] = []
        self.masks: list[torch.Tensor | None] = []
        head, places, tokens, rows = np.arange(heads), np.empty_like(batch.lengths), [], 0
        # For each token and head: its row among the shelved rows, and the first row and the size of its rack.
        shelved, first, size = (np.empty((len(batch.owner), heads), np.int64) for _ in range(3))
        for texts in _racks(batch.lengths):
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

    def enter(self, tokens: torch.Tensor) -> torch.Tensor:
        """Between the layers, the tokens stay end to end."""
        return tokens

    leave = enter


class Grid:
    """One rectangle, whose width and number of shelves are rounded up so that a whole run meets few shapes.

    While few of its slots are empty, as in training, the tokens stay on it from the first layer to the last.
    """

    def __init__(self, batch: Batch, heads: int, dtype: torch.dtype) -> None:
        width = GRID_WIDTH * math.ceil(batch.width / GRID_WIDTH)
        count, places = _shelve(batch.lengths, width)
        step = 2 if count <= 16 else 8 if count <= 64 else 16
        self.heads, self.shape = heads, (step * math.ceil(count / step), width)
        slots = places[batch.owner] + batch.position
        token, owner = np.zeros(math.prod(self.shape), np.int64), np.full(math.prod(self.shape), -1)
        token[slots], owner[slots] = np.arange(len(slots)), batch.owner
        self._token, self._slots = batch.tensor(token), batch.tensor(slots)
        self.masks = [_mask(batch.tensor(owner).view(-1, 1, width)).to(dtype)]
        self.stays = len(token) - len(slots) <= FREE_SLOTS
        self.starts = places if self.stays else batch.starts
        """The row of each text's first token, between the layers."""

    def enter(self, tokens: torch.Tensor) -> torch.Tensor:
        """`(tokens, size)` -> the rows that the layers work on."""
        return _Gather.apply(tokens, self._token, self._slots) if self.stays else tokens

    def leave(self, rows: torch.Tensor) -> torch.Tensor:
        """The inverse of `enter`. Empty slots must get no gradient here, or the weights would learn from them."""
        return rows.index_select(0, self._slots) if self.stays else rows

    def split(self, projected: torch.Tensor) -> list[tuple[torch.Tensor, ...]]:
        """As `Racks.split`, with one rack."""
        rows = projected if self.stays else _Gather.apply(projected, self._token, self._slots)
        return [tuple(part.transpose(1, 2) for part in rows.view(*self.shape, 3, self.heads, -1).unbind(2))]

    def join(self, contexts: list[torch.Tensor]) -> torch.Tensor:
        rows = contexts[0].transpose(1, 2).reshape(len(self._token), -1)
        return rows if self.stays else _Gather.apply(rows, self._slots, self._token)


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
