"""Dense layers, where nearly all the time goes, on the best matrix routine for each job.

Each kind is built from `nn.Linear` layers that share an input, and gives their outputs side by side.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from indotweet.neural.hardware import cpu_has, has_onednn

TYPICAL_TOKENS = 1024
"""A hint for oneDNN's choice of weight layout. Any number of tokens works."""


def activation(gelu: bool) -> tuple[str, list[float], str]:
    """oneDNN's arguments for applying GELU, or nothing, in the same pass as a product."""
    return ("gelu", [], "none") if gelu else ("none", [], "")


def _onednn(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None, gelu: bool = False) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(x, weight, bias, *activation(gelu))


def _joined(tensors: Sequence[torch.Tensor], dtype: torch.dtype) -> torch.Tensor:
    return torch.cat([tensor.to(dtype) for tensor in tensors]) if len(tensors) > 1 else tensors[0].to(dtype)


class Dense:
    """Reads the live weights on every call, so it can be trained."""

    def __init__(self, layers: Sequence[nn.Linear], dtype: torch.dtype) -> None:
        self.layers, self.dtype = layers, dtype

    def weights(self) -> tuple[torch.Tensor, torch.Tensor]:
        return (
            _joined([layer.weight for layer in self.layers], self.dtype),
            _joined([layer.bias for layer in self.layers], self.dtype),
        )

    def __call__(self, x: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        through_onednn = x.is_cpu and self.dtype == torch.float32 and has_onednn()
        linear: Callable[..., torch.Tensor] = _TrainedProduct.apply if through_onednn else functional.linear
        y = linear(x, *self.weights())
        return functional.gelu(y) if gelu else y


class _TrainedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        ctx.save_for_backward(x, weight)
        return _onednn(x, weight, bias)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, ...]:
        x, weight = ctx.saved_tensors
        return _onednn(gradient, weight.t(), None), _onednn(gradient.t(), x.t(), None), gradient.sum(0)


class FrozenDense(Dense):
    """Joins and casts the weights once. Gradients reach the input only."""

    @cached_property
    def _frozen(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight, bias = super().weights()
        return weight.detach(), bias.detach()

    def weights(self) -> tuple[torch.Tensor, torch.Tensor]:
        return self._frozen


class PackedDense(Dense):
    """Frozen, with the weights laid out once as oneDNN's CPU kernels read them."""

    @cached_property
    def forward_weights(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight, bias = self.weights()
        return torch.ops.mkldnn._reorder_linear_weight(weight.detach(), TYPICAL_TOKENS), bias.detach()

    @cached_property
    def backward_weight(self) -> torch.Tensor:
        return torch.ops.mkldnn._reorder_linear_weight(self.weights()[0].detach().t().contiguous(), TYPICAL_TOKENS)

    def __call__(self, x: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        x = x.to(self.dtype)
        if not x.requires_grad:
            return _onednn(x, *self.forward_weights, gelu)
        y = _PackedProduct.apply(x, self)
        return functional.gelu(y) if gelu else y


class _PackedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, dense: PackedDense) -> torch.Tensor:
        ctx.dense = dense
        return _onednn(x, *dense.forward_weights)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return _onednn(gradient, ctx.dense.backward_weight, None), None


def frozen_kind(device: torch.device, dtype: torch.dtype) -> type[Dense]:
    """The fastest kind of dense layer for weights that no longer change."""
    packs = device.type == "cpu" and has_onednn() and (dtype == torch.float32 or cpu_has("avx512_bf16", "amx_bf16"))
    return PackedDense if packs else FrozenDense
