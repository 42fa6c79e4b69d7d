"""Dense layers, where nearly all the time goes, on the best matrix routine for each job.

Each kind is built from `nn.Linear` layers that share an input, and gives their outputs side by side.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import nn
from torch.nn import functional

from indotweet.neural.encoder import onednn

FEWEST_TO_SAMPLE = 256
WEIGHT_SHARE = 0.5
"""The weights' gradient makes do with part of the sample. Noise that is passed to the layers below would compound."""


def _packs(device: torch.device, dtype: torch.dtype) -> bool:
    return device.type == "cpu" and onednn.has_products(dtype)


def _joined(tensors: Sequence[torch.Tensor], dtype: torch.dtype) -> torch.Tensor:
    return torch.cat([tensor.to(dtype) for tensor in tensors]) if len(tensors) > 1 else tensors[0].to(dtype)


def plain_dense(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor, gelu: bool = False) -> torch.Tensor:
    y = functional.linear(x, weight, bias)
    return functional.gelu(y) if gelu else y


class Dense:
    """Reads the live weights on every call, so it can be trained."""

    sampled = False

    def __init__(self, layers: Sequence[nn.Linear], dtype: torch.dtype) -> None:
        self.layers, self.dtype = layers, dtype

    def weights(self) -> tuple[torch.Tensor, torch.Tensor]:
        return (
            _joined([layer.weight for layer in self.layers], self.dtype),
            _joined([layer.bias for layer in self.layers], self.dtype),
        )

    def __call__(self, x: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        if not _packs(x.device, self.dtype):
            return plain_dense(x, *self.weights(), gelu)
        y = _TrainedProduct.apply(x, *self.weights(), self.sampled)
        return functional.gelu(y) if gelu else y


class SampledDense(Dense):
    """On a CPU, its backward pass runs on a sample of the tokens, which gives an unbiased gradient."""

    sampled = True


class _TrainedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor, sampled: bool) -> torch.Tensor:
        ctx.save_for_backward(x, weight)
        ctx.sampled = sampled and len(x) >= FEWEST_TO_SAMPLE
        if not onednn.is_wide():
            return functional.linear(x, weight, bias)
        # Packing for a single use is still quicker than leaving each thread to rearrange its own share.
        return onednn.linear(x, onednn.packed(weight), bias)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        x, weight = ctx.saved_tensors
        if not ctx.sampled:
            return _product(gradient, weight), _weight_gradient(gradient, x), gradient.sum(0), None
        sample = _PrioritySample(gradient)
        rows, kept = sample.draw()
        onward, bias = torch.zeros_like(x).index_copy_(0, rows, _product(kept, weight)), kept.sum(0)
        rows, kept = sample.draw(WEIGHT_SHARE)
        return onward, _weight_gradient(kept, x.index_select(0, rows)), bias, None


def _weight_gradient(gradient: torch.Tensor, x: torch.Tensor) -> torch.Tensor:
    """For a layer that narrows, oneDNN is a fifth faster when it need not transpose the gradient itself."""
    narrows = gradient.shape[1] < x.shape[1] and onednn.is_wide()
    return _product(gradient.t().contiguous() if narrows else gradient.t(), x)


def _product(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """torch sends bf16 products to oneDNN by itself, but not fp32 ones. With AVX2 alone, its own are quicker."""
    by_hand = left.dtype == torch.float32 and onednn.is_wide()
    return onednn.linear(left, right.t(), None) if by_hand else left @ right


class _PrioritySample:
    """Rows of a gradient, drawn by their size and scaled up by their odds (Duffield, Lund and Thorup 2007).

    Most tokens' gradients are tiny, and each row keeps its expected value.
    """

    def __init__(self, gradient: torch.Tensor) -> None:
        self.gradient = gradient
        self.sizes = torch.linalg.vector_norm(gradient, dim=1).float().clamp_(min=1e-30)
        self.worth = float((self.sizes / self.sizes.mean()).clamp_(max=1).nan_to_num_(1).sum())
        """The rows to draw so that about those above the mean size are certain to be kept."""
        self.priorities, self.rows = (self.sizes / (1 - torch.rand(len(self.sizes)))).sort(descending=True)

    def draw(self, share: float = 1.0) -> tuple[torch.Tensor, torch.Tensor]:
        """Row numbers and their scaled gradients."""
        count = min(32 * math.ceil(share * self.worth / 32), len(self.rows) - 1)  # oneDNN compiles each new shape.
        rows = self.rows[:count]
        odds = (self.priorities[count] / self.sizes[rows]).clamp_(min=1).to(self.gradient.dtype)
        return rows, self.gradient.index_select(0, rows).mul_(odds[:, None])


class FrozenDense(Dense):
    """Joins and casts the weights once. Gradients reach the input only."""

    @cached_property
    def _frozen(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight, bias = super().weights()
        return weight.detach(), bias.detach()

    def weights(self) -> tuple[torch.Tensor, torch.Tensor]:
        return self._frozen


class PackedDense(FrozenDense):
    """Frozen, with the weights laid out once as oneDNN's CPU kernels read them."""

    @cached_property
    def forward_weights(self) -> tuple[torch.Tensor, torch.Tensor]:
        weight, bias = Dense.weights(self)
        return onednn.packed(weight), bias.detach()

    @cached_property
    def backward_weight(self) -> torch.Tensor:
        return onednn.packed(Dense.weights(self)[0].t().contiguous())

    def __call__(self, x: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        x = x.to(self.dtype)
        if not onednn.is_quicker(len(x)):
            return plain_dense(x, *self.weights(), gelu)
        if not x.requires_grad:
            return onednn.linear(x, *self.forward_weights, gelu)
        y = _PackedProduct.apply(x, self)
        return functional.gelu(y) if gelu else y


class _PackedProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: torch.Tensor, dense: PackedDense) -> torch.Tensor:
        ctx.dense = dense
        return onednn.linear(x, *dense.forward_weights)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return onednn.linear(gradient, ctx.dense.backward_weight, None), None


def frozen_kind(device: torch.device, dtype: torch.dtype) -> type[Dense]:
    """The fastest kind of dense layer for weights that no longer change."""
    return PackedDense if _packs(device, dtype) else FrozenDense
