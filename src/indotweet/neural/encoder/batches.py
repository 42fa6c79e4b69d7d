"""Batches without padding: the tokens of several texts, laid end to end."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch

from indotweet.progress import note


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

    def unpad(self, padded: torch.Tensor) -> torch.Tensor:
        return padded[self._cells]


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
