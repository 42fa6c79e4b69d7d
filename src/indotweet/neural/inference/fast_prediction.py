"""`predict --fast`: score every text with cheap arithmetic, and only the close calls again with better."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn

from indotweet.neural.encoder import onednn
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.dense import Dense
from indotweet.neural.encoder.network import Network, Progress
from indotweet.neural.hardware import DTYPES

SAMPLE = 64
"""Texts for setting up 8-bit arithmetic: half to find the ranges of the activations, half to measure the error."""
FEWEST_FOR_INT8 = 400
"""With fewer texts, setting it up takes longer than it saves."""
HALF_PRECISION_MARGIN = 0.06
"""Several times the error that 16-bit arithmetic leaves in the gap between two logits."""


class Int8Dense(Dense):
    """8-bit weights and inputs on oneDNN. The first batch that it sees fixes the range of each input.

    A few of BERT's channels are far larger than the rest, and would leave the others no precision. Half of each
    channel's size, in logarithms, is moved into the weights (SmoothQuant, Xiao et al. 2023).
    """

    exact = False

    def __init__(self, layers: Sequence[nn.Linear], dtype: torch.dtype) -> None:
        super().__init__(layers, dtype)
        self.packed: tuple[torch.Tensor, ...] = ()

    def _calibrate(self, x: torch.Tensor) -> None:
        weight, bias = Dense(self.layers, torch.float32).weights()
        sizes = x.float().abs().amax(0)
        smooth = sizes.clamp(min=sizes.median().clamp(min=1e-6)).sqrt()
        low, high = (1.15 * bound for bound in (x / smooth).aminmax())
        step = (high.clamp(min=1e-6) - low.clamp(max=0)) / 255
        self.zero = (-low.clamp(max=0) / step - 128).round().to(self.dtype)
        self.inverse = (1 / (smooth * step)).to(self.dtype)
        weight = weight / self.inverse
        scales = weight.abs().amax(1).clamp(min=1e-12) / onednn.largest_int8_weight(self.dtype)
        whole = weight.div_(scales[:, None]).round_()
        self.packed = onednn.packed_int8(whole, scales, bias - whole.sum(1) * scales * (self.zero.float() + 128))

    def __call__(self, x: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        if not self.packed:
            self._calibrate(x)
        # oneDNN wants unsigned bytes, but torch casts to signed ones six times faster.
        signed = torch.addcmul(self.zero, x, self.inverse).round_().clamp_(-128, 127).to(torch.int8)
        whole = signed.view(torch.uint8).bitwise_xor_(128)
        return onednn.linear_int8(whole, self.packed, self.dtype, gelu)


class Cascade:
    """Networks from the cheapest to the exact, each with the margin below which it passes a text on."""

    def __init__(self, exact: Network, quick: Network) -> None:
        self.exact, self.quick = exact, quick
        self.stages = [(quick, HALF_PRECISION_MARGIN)] if quick is not exact else []
        on_cpu = exact.model.device.type == "cpu" and exact.fast is not None
        self.wants_int8 = on_cpu and onednn.largest_int8_weight(DTYPES[quick.precision]) > 0

    @torch.no_grad()
    def add_int8(self, sample: Sequence[np.ndarray]) -> None:
        """Put 8-bit arithmetic first, with a margin that follows its error on this model and these texts."""
        self.wants_int8 = False
        network = Network(self.exact.model, self.quick.precision, kind=Int8Dense)
        network(Batch(sample[::2], network.model.device))
        errors = network.run(sample[1::2]) - self.quick.run(sample[1::2])
        spread = np.sqrt(2 * errors.var(axis=1, ddof=1).mean())  # Of the difference between two logits.
        self.stages.insert(0, (network, max(3 * spread, HALF_PRECISION_MARGIN)))

    def run(self, sequences: Sequence[np.ndarray], progress: Progress | None = None) -> np.ndarray:
        logits = np.empty((len(sequences), self.exact.model.config.num_labels), np.float32)
        left: Any = np.arange(len(sequences))
        for network, margin in [*self.stages, (self.exact, 0.0)]:
            if len(left):
                logits[left], progress = network.run([sequences[i] for i in left], progress), None
                ranked = np.sort(logits[left])
                left = left[~(ranked[:, -1] - ranked[:, -2] >= margin)]  # An overflow in fp16 is passed on too.
        return logits
