"""oneDNN's matrix products. torch has these operators but does not make them public, so each is tried before use."""

from collections.abc import Callable
from functools import cache, partial

import torch
from torch.nn import functional

from indotweet.neural.hardware import cpu_has
from indotweet.progress import note

TYPICAL_TOKENS = 1024
"""A hint for oneDNN's choice of weight layout. Any number of tokens works."""
FEW_ROWS = 128


def is_wide() -> bool:
    """Whether the CPU has AVX-512, which torch's default fp32 product leaves unused on AMD's."""
    return cpu_has("avx512_f")


def is_quicker(rows: int) -> bool:
    """Whether `linear` on packed weights beats torch's default. With AVX2 alone, it does so only on few rows."""
    return rows <= FEW_ROWS or is_wide()


def _activated(product: Callable[..., torch.Tensor], gelu: bool) -> torch.Tensor:
    """GELU goes in the same pass as the product only with AVX-512. With AVX2 that slows it by a quarter."""
    if gelu and is_wide():
        return product("gelu", [], "none")
    y = product("none", [], "")
    return torch.ops.aten.gelu_(y) if gelu else y


def packed(weight: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._reorder_linear_weight(weight.detach(), TYPICAL_TOKENS)


def linear(x: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None, gelu: bool = False) -> torch.Tensor:
    """`weight` may be `packed`."""
    return _activated(partial(torch.ops.mkldnn._linear_pointwise, x, weight, bias), gelu)


def packed_int8(whole: torch.Tensor, scales: torch.Tensor, bias: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """A layer whose weights are each row of the `whole` numbers times its scale."""
    weight = torch.ops.onednn.qlinear_prepack(whole.to(torch.int8), [TYPICAL_TOKENS, whole.shape[1]])
    return weight, scales, torch.zeros(len(scales), dtype=torch.long), bias


def linear_int8(x: torch.Tensor, layer: tuple[torch.Tensor, ...], dtype: torch.dtype, gelu: bool) -> torch.Tensor:
    """`x` holds unsigned bytes, and `layer` is from `packed_int8`."""
    return _activated(partial(torch.ops.onednn.qlinear_pointwise, x, 1.0, 0, *layer, 1.0, 0, dtype), gelu)


def _suits_cpu() -> bool:
    return torch.backends.mkldnn.is_available() and cpu_has("avx2")


@cache
def has_products(dtype: torch.dtype = torch.float32) -> bool:
    """Whether `linear` works. On AMD's CPUs with AVX-512, its fp32 is twice as fast as torch's default."""
    in_hardware = dtype == torch.float32 or (dtype == torch.bfloat16 and cpu_has("avx512_bf16", "amx_bf16"))
    if not (_suits_cpu() and in_hardware):
        return False
    random = torch.Generator().manual_seed(0)
    x, weight, bias = (torch.randn(shape, generator=random).to(dtype) for shape in [(5, 48), (32, 48), (32,)])
    expected = functional.linear(x.float(), weight.float(), bias.float())
    # The last is how the backward pass calls it.
    trials = {
        lambda: linear(x, packed(weight), bias): expected,
        lambda: linear(x, packed(weight), bias, gelu=True): functional.gelu(expected),
        lambda: linear(x.t().contiguous().t(), weight.t().contiguous().t(), None): expected - bias,
    }
    if not (works := all(_gives(*trial, dtype) for trial in trials.items())):
        note(f"The oneDNN products of torch {torch.__version__} failed their check. Using its slower default ones.")
    return works


@cache
def largest_int8_weight(dtype: torch.dtype) -> int:
    """The largest weight that `linear_int8` multiplies rightly into `dtype`, or 0 if it is not to be used.

    Without VNNI instructions, products are summed in pairs in 16 bits, which 8-bit weights would overflow.
    """
    if not _suits_cpu():
        return 0
    x, scales, bias = torch.full((TYPICAL_TOKENS, 64), 255), torch.linspace(1e-7, 1e-6, 32), torch.linspace(-1, 0, 32)

    def works(largest: int) -> bool:
        whole = torch.full((32, 64), float(largest))
        expected = functional.gelu(functional.linear(x.float(), whole * scales[:, None], bias))
        return _gives(lambda: linear_int8(x.byte(), packed_int8(whole, scales, bias), dtype, True), expected, dtype)

    if not (largest := next(filter(works, (127, 63)), 0)):
        note(f"The 8-bit products of torch {torch.__version__} failed their check. --fast will do without them.")
    return largest


def _gives(product: Callable[[], torch.Tensor], expected: torch.Tensor, dtype: torch.dtype) -> bool:
    try:
        error = (product().float() - expected).norm() / expected.norm()
    except Exception:  # A private operator can go, or change, in any way.
        return False
    return bool(error < (1e-5 if dtype == torch.float32 else 1e-2))
