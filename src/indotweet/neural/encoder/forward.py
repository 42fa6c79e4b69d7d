"""The one fast forward pass of BERT and RoBERTa encoders, for training, prediction, embedding and attribution.

It reads the weights of the library's own module and computes the same function, with no padding in the dense layers.
"""

from functools import lru_cache
from typing import Any

import torch
from torch.nn import functional

from indotweet.neural.encoder.batches import Batch, Shelves
from indotweet.neural.encoder.dense import Dense

FAMILIES = {"bert", "roberta", "xlm-roberta", "camembert"}


def is_supported(config: Any) -> bool:
    return (
        config.model_type in FAMILIES
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not config.is_decoder
    )


class FastEncoder:
    """Runs `module`, a `BertModel` or the like, on dense layers of the given kind."""

    def __init__(self, module: Any, kind: type[Dense], dtype: torch.dtype) -> None:
        self.module, self.dtype = module, dtype
        self.layers = [_Layer(layer, kind, dtype) for layer in module.encoder.layer]
        # RoBERTa counts positions from just after its padding id.
        self.first_position = 0 if module.config.model_type == "bert" else module.config.pad_token_id + 1

    def __call__(self, words: torch.Tensor, batch: Batch, first_only: bool) -> torch.Tensor:
        """Word embeddings `(tokens, size)` -> the last layer's vector for each token, or for each text's first."""
        table = self.module.embeddings
        positions = table.position_embeddings(batch.tensor(batch.position + self.first_position))
        x = table.LayerNorm(words + table.token_type_embeddings.weight[0] + positions).to(self.dtype)
        x = _dropped(x, table.dropout)
        shelves = Shelves(batch, self.module.config.num_attention_heads)
        for layer in self.layers:
            keep = batch.tensor(batch.starts) if first_only and layer is self.layers[-1] else None
            x = layer(x, shelves, keep)
        return x


class _Layer:
    def __init__(self, module: Any, kind: type[Dense], dtype: torch.dtype) -> None:
        self.module = module
        attention = module.attention.self
        self.project = kind([attention.query, attention.key, attention.value], dtype)
        self.merge = kind([module.attention.output.dense], dtype)
        self.widen = kind([module.intermediate.dense], dtype)
        self.narrow = kind([module.output.dense], dtype)

    def __call__(self, x: torch.Tensor, shelves: Shelves, keep: torch.Tensor | None) -> torch.Tensor:
        racks, dropout = (
            zip(shelves.split(self.project(x)), shelves.masks, strict=True),
            self.module.attention.self.dropout,
        )
        context = shelves.join([_attend(query, key, value, mask, dropout) for (query, key, value), mask in racks])
        if keep is not None:
            x, context = x.index_select(0, keep), context.index_select(0, keep)
        x = _add_and_norm(x, self.merge(context), self.module.attention.output)
        return _add_and_norm(x, self.narrow(self.widen(x, gelu=True)), self.module.output)


def _attend(
    query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, bias: torch.Tensor | None, dropout: torch.nn.Dropout
) -> torch.Tensor:
    if not query.is_cpu:
        mask = None if bias is None else bias.to(query.dtype)
        return functional.scaled_dot_product_attention(query, key, value, mask, dropout.p * dropout.training)
    # On a CPU, plain products beat the fused kernel on texts this short: its bf16 backward pass is 6 times slower.
    # Softmax is up to 5 times faster in fp32 than in bf16, casts included.
    scores = (query @ key.mT).float().mul_(query.shape[-1] ** -0.5)
    if bias is not None:
        scores += bias
    return _dropped(scores.softmax(-1).to(value.dtype), dropout) @ value


def _add_and_norm(x: torch.Tensor, update: torch.Tensor, block: Any) -> torch.Tensor:
    return block.LayerNorm(_dropped(update, block.dropout) + x)


def _dropped(x: torch.Tensor, dropout: torch.nn.Dropout) -> torch.Tensor:
    """Dropout. Drawing masks is slow on a CPU, so there each is a slice, at a random place, of one long mask."""
    if not (dropout.training and dropout.p and x.is_cpu):
        return dropout(x)
    mask = _long_mask(dropout.p, x.dtype, 2 ** max(22, x.numel().bit_length() + 1))
    start = int(torch.randint(len(mask) - x.numel(), ()))
    return x * mask[start : start + x.numel()].view(x.shape)


@lru_cache(maxsize=8)
def _long_mask(rate: float, dtype: torch.dtype, size: int) -> torch.Tensor:
    kept = torch.rand(size, generator=torch.Generator().manual_seed(0)) >= rate
    return (kept / (1 - rate)).to(dtype)
