"""Working through a corpus a part at a time: in bounded memory, once a text, resumably, and across processes."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from accelerate import PartialState

from indotweet.data.output.claims import whole_file
from indotweet.neural.encoder.network import Progress
from indotweet.progress import bar

PART = 4096
"""Texts in hand at a time: enough for batches of like lengths, and few enough to bound memory."""


def wait_for_others(device: torch.device) -> None:
    """Meet the other processes, if `torchrun` or `accelerate launch` started several."""
    if int(os.environ.get("WORLD_SIZE", "1")) > 1:
        PartialState(cpu=device.type == "cpu").wait_for_everyone()


class Results:
    """A row of `width` numbers for each text, from `compute`, which is given each distinct text once.

    With a `folder`, finished parts are kept there instead of in memory, parts found there are not computed again,
    and the processes of a distributed job take the parts in turn.
    """

    def __init__(
        self,
        compute: Callable[[list[str], Progress], np.ndarray],
        texts: Sequence[str],
        width: int,
        description: str,
        device: torch.device,
        folder: Path | None = None,
        part: int = PART,
    ) -> None:
        self._places, distinct = pd.factorize(np.asarray(texts, dtype=object))
        self.shape, self._folder = (len(texts), width), folder
        self._memory: dict[int, np.ndarray] = {}
        rank, processes = (int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))) if folder else (0, 1)
        rounds = max(1, math.ceil(len(distinct) / (part * processes)))
        self._size = max(1, math.ceil(len(distinct) / (rounds * processes)))
        self._name = f"{description.lower()}-{self._size}"

        if folder:
            wait_for_others(device)  # Until the first process has claimed the folder.
        mine = range(math.ceil(len(distinct) / self._size))[rank::processes]
        parts = {i: distinct[i * self._size :][: self._size] for i in mine if not (folder and self._path(i).exists())}
        with bar(sum(map(len, parts.values())), description) as progress:
            for number, part_texts in parts.items():
                self._keep(number, compute(part_texts.tolist(), progress.update).astype(np.float32, copy=False))
        if folder:
            wait_for_others(device)

    def _path(self, number: int) -> Path:
        assert self._folder
        return self._folder / f"{self._name}-{number}.npy"

    def _keep(self, number: int, values: np.ndarray) -> None:
        if self._folder:
            with whole_file(self._path(number)) as path:
                np.save(path, values)
        else:
            self._memory[number] = values

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, texts: slice | np.ndarray) -> np.ndarray:
        numbers, offsets = np.divmod(self._places[texts], self._size)
        values = np.empty((len(numbers), self.shape[1]), np.float32)
        for number in np.unique(numbers):
            part = np.load(self._path(number), mmap_mode="r") if self._folder else self._memory[number]
            values[numbers == number] = part[offsets[numbers == number]]
        return values

    def __iter__(self) -> Iterator[np.ndarray]:
        for start in range(0, len(self), PART):
            yield from self[start : start + PART]
