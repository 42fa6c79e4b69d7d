"""16-bit copies of a layer's fp32 weights, for a GPU.

Autocast launches one cast for each weight and another for its gradient. Here a whole layer takes one each way, which
also joins the query, key and value. The weights themselves stay in fp32, so the optimiser and checkpoints are plain.
"""

from collections.abc import Sequence
from typing import Any

import torch


def working_copies(groups: Sequence[Sequence[torch.Tensor]], dtype: torch.dtype) -> tuple[torch.Tensor, ...]:
    """For each group of equally shaped tensors, `torch.cat(group).to(dtype)`."""
    return _Copies.apply(list(map(len, groups)), dtype, *(tensor for group in groups for tensor in group))


def _parts(joined: Sequence[torch.Tensor], counts: list[int]) -> list[torch.Tensor]:
    pairs = zip(joined, counts, strict=True)
    return [part for whole, count in pairs for part in (whole.chunk(count) if count > 1 else [whole])]


class _Copies(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, counts: list[int], dtype: torch.dtype, *weights: torch.Tensor) -> tuple[torch.Tensor, ...]:
        ctx.counts, ctx.dtype, copies, start = counts, weights[0].dtype, [], 0
        for count in counts:
            rows, *rest = weights[start].shape
            copies.append(weights[start].new_empty((count * rows, *rest), dtype=dtype))
            start += count
        torch._foreach_copy_(_parts(copies, counts), weights)
        return tuple(copies)

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        parts = _parts(gradients, ctx.counts)
        exact = [part.new_empty(part.shape, dtype=ctx.dtype) for part in parts]
        torch._foreach_copy_(exact, parts)
        return None, None, *exact
