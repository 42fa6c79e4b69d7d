"""The tokens that a corpus uses, numbered afresh, so that training handles only their embeddings."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch

from indotweet.neural.tokens import Tokens
from indotweet.text.lexicon import NEGATORS


class Vocabulary:
    """`sequences` holds each of `parts`, which are lists of raw texts, as token ids in the new numbering."""

    def __init__(self, tokens: Tokens, *parts: Sequence[str]) -> None:
        original = [tokens.ids(tokens.normalize(part)) for part in parts]
        self._used = np.unique(np.concatenate([ids for part in original for ids in part]))
        self.sequences = [[self._used.searchsorted(ids) for ids in part] for part in original]
        negators = [ids for ids in tokens.ids(sorted(NEGATORS)) if len(ids) == sum(tokens.frame()) + 1]
        self.essential = np.isin(self._used, np.concatenate([tokens.tokenizer.all_special_ids, *negators]))
        """The special tokens, and the negators that are one token: without its "tidak", a tweet has the wrong label."""

    @contextmanager
    def in_use(self, model: Any) -> Iterator[None]:
        """Give `model` these tokens' embeddings alone. The others would get no gradient, so this changes nothing."""
        table = model.get_input_embeddings()
        whole, padding, rows = table.weight, table.padding_idx, torch.from_numpy(self._used).long()
        table.weight, table.padding_idx = torch.nn.Parameter(whole.detach()[rows]), None
        yield
        whole.detach()[rows] = table.weight.detach()
        table.weight, table.padding_idx = whole, padding
