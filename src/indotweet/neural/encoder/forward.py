"""The one fast forward pass of BERT and RoBERTa encoders, for training, prediction, embedding and attribution.

It reads the weights of the library's own module and computes the same function, without padding each text.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import batched
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from indotweet.neural.encoder.attention import Grid, Racks
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.dense import Dense, FrozenDense, plain_dense
from indotweet.neural.encoder.working_copies import working_copies

FAMILIES = {"bert", "roberta", "xlm-roberta", "camembert"}
TOLERANCES = {torch.float32: 2e-3, torch.float16: 0.03, torch.bfloat16: 0.1}
"""Many times the relative error that rounding leaves after 12 layers. That of fp32 allows for a GPU's TF32."""

type Parts = Sequence[Callable[..., torch.Tensor]]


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
        self.module, self.dtype, self.on_gpu = module, dtype, _on_gpu(module)
        layer = _CopiedLayer if self.on_gpu and dtype != torch.float32 else _Layer
        self.layers = [layer(part, kind, dtype) for part in module.encoder.layer]
        # RoBERTa counts positions from just after its padding id.
        self.first_position = 0 if module.config.model_type == "bert" else module.config.pad_token_id + 1

    def embed(self, words: torch.Tensor, batch: Batch) -> torch.Tensor:
        """Word embeddings `(tokens, size)` -> what the first layer takes."""
        table = self.module.embeddings
        positions = table.position_embeddings(batch.tensor(batch.position + self.first_position))
        return table.LayerNorm(words + table.token_type_embeddings.weight[0] + positions).to(self.dtype)

    def __call__(self, words: torch.Tensor, batch: Batch, first_only: bool) -> torch.Tensor:
        """Word embeddings `(tokens, size)` -> the last layer's vector for each token, or for each text's first."""
        heads = self.module.config.num_attention_heads
        # The types are all chosen here. On a GPU, autocast would take each layer norm to fp32 and back.
        with torch.autocast(words.device.type, enabled=False):
            shelves = Grid(batch, heads, self.dtype) if self.on_gpu else Racks(batch, heads)
            x = shelves.enter(_dropped(self.embed(words, batch), self.module.embeddings.dropout))
            for layer in self.layers:
                keep = batch.tensor(shelves.starts) if first_only and layer is self.layers[-1] else None
                x = layer(x, shelves, keep)
            return x if first_only else shelves.leave(x)

    @torch.no_grad()
    def check(self) -> None:
        """Raise an error unless this gives the vectors of the library's own forward, on three short texts."""
        module, training = self.module, self.module.training
        table = module.get_input_embeddings()
        batch = Batch(np.split(np.arange(1, 17) * 7919 % len(table.weight), [3, 11]), module.device)
        words, mask = table(batch.ids), batch.attention_mask
        try:
            expected = module.eval()(inputs_embeds=batch.pad(words), attention_mask=mask)[0] * mask[..., None]
            found = batch.pad(self(words, batch, first_only=False))
        finally:
            module.train(training)
        error = float((found - expected).norm() / expected.norm())
        if not error <= TOLERANCES[self.dtype]:
            raise ArithmeticError(f"its vectors are off by {error:.1%}")


def _on_gpu(module: Any) -> bool:
    return module.device.type == "cuda"


class _Layer:
    """One of the encoder's layers, as four dense layers and two layer norms."""

    def __init__(self, module: Any, kind: type[Dense], dtype: torch.dtype) -> None:
        self.module, self.kind, self.dtype = module, kind, dtype
        attention, blocks = module.attention.self, (module.attention.output, module.intermediate, module.output)
        linears = [[attention.query, attention.key, attention.value], *([block.dense] for block in blocks)]
        self.denses = [kind(group, dtype) for group in linears]
        self.norms = [module.attention.output.LayerNorm, module.output.LayerNorm]

    def parts(self) -> Parts:
        return [*self.denses, *self.norms]

    def __call__(self, x: torch.Tensor, shelves: Racks | Grid, keep: torch.Tensor | None) -> torch.Tensor:
        parts = self.parts()
        return self.feed_forward(self.attend(x, shelves, keep, parts), parts)

    def attend(
        self, x: torch.Tensor, shelves: Racks | Grid, keep: torch.Tensor | None = None, parts: Parts = ()
    ) -> torch.Tensor:
        """The layer's first half, for the rows in `keep` or else for all."""
        project, merge, _, _, norm, _ = parts or self.parts()
        attention, racks = self.module.attention, zip(shelves.split(project(x)), shelves.masks, strict=True)
        context = shelves.join([_attend(q, k, v, mask, attention.self.dropout) for (q, k, v), mask in racks])
        if keep is not None:
            x, context = x.index_select(0, keep), context.index_select(0, keep)
        return norm(_dropped(merge(context), attention.output.dropout) + x)

    def feed_forward(self, x: torch.Tensor, parts: Parts = ()) -> torch.Tensor:
        _, _, widen, narrow, _, norm = parts or self.parts()
        return norm(_dropped(narrow(widen(x, gelu=True)), self.module.output.dropout) + x)


class _CopiedLayer(_Layer):
    """Computes on 16-bit copies of all its weights. Those of the layer norms too: CUDA's kernel cannot mix types."""

    _frozen: Parts | None = None

    def parts(self) -> Parts:
        if not issubclass(self.kind, FrozenDense):
            return self._copied()
        with torch.no_grad():
            self._frozen = self._frozen or self._copied()
        return self._frozen

    def _copied(self) -> Parts:
        owners = [*(dense.layers for dense in self.denses), *([norm] for norm in self.norms)]
        groups = [[getattr(owner, name) for owner in group] for group in owners for name in ("weight", "bias")]
        pairs = list(batched(working_copies(groups, self.dtype), 2))
        return [
            *(partial(plain_dense, weight=weight, bias=bias) for weight, bias in pairs[:4]),
            *(
                partial(functional.layer_norm, normalized_shape=weight.shape, weight=weight, bias=bias, eps=norm.eps)
                for (weight, bias), norm in zip(pairs[4:], self.norms, strict=True)
            ),
        ]


def _attend(
    query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, bias: torch.Tensor | None, dropout: torch.nn.Dropout
) -> torch.Tensor:
    if not query.is_cpu:
        return functional.scaled_dot_product_attention(query, key, value, bias, dropout.p * dropout.training)
    # On a CPU, plain products beat the fused kernel on texts this short: its bf16 backward pass is 6 times slower.
    # Softmax is up to 5 times faster in fp32 than in bf16, casts included.
    scores = (query @ key.mT).float().mul_(query.shape[-1] ** -0.5)
    if bias is not None:
        scores += bias
    return _dropped(scores.softmax(-1).to(value.dtype), dropout) @ value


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
