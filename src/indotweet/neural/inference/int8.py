"""The fast forward pass in 8-bit arithmetic, in steps between which texts can be dropped."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from indotweet.neural.encoder import onednn
from indotweet.neural.encoder.attention import Racks
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.dense import Dense
from indotweet.neural.encoder.forward import FastEncoder
from indotweet.neural.encoder.network import Network
from indotweet.neural.hardware import DTYPES


def _largest(x: torch.Tensor, dim: int) -> torch.Tensor:
    """The largest sizes, without a copy of `x`."""
    return torch.maximum(x.amax(dim), -x.amin(dim))


class Int8Dense(Dense):
    """8-bit weights and inputs on oneDNN. The first batch that it sees fixes the range of each input.

    A few of BERT's channels are far larger than the rest, and would leave the others no precision. Over half of each
    channel's size, in logarithms, is moved into the weights (SmoothQuant, Xiao et al. 2023).
    """

    def __init__(self, layers: Sequence[nn.Linear], dtype: torch.dtype) -> None:
        # Only attention gains from 16 bits. Sums, layer norms and the cast to bytes are all quicker in fp32.
        super().__init__(layers, dtype if len(layers) > 1 else torch.float32)
        self.packed: tuple[torch.Tensor, ...] = ()

    def _calibrate(self, x: torch.Tensor) -> None:
        weight, bias = Dense(self.layers, torch.float32).weights()
        mean = x.float().mean(0)
        # What GELU gives is mostly near zero, where bytes are smallest and their sums are safest from overflow.
        centre = mean if x.shape[1] <= len(weight) else torch.zeros_like(mean)
        ranges = torch.stack([x.amin(0), x.amax(0)]) - centre
        sizes = _largest(ranges, 0)
        smooth = sizes.clamp(min=sizes.median().clamp(min=1e-6)) ** 0.6
        low, high = (1.15 * bound for bound in (ranges / smooth).aminmax())
        step = (high.clamp(min=1e-6) - low.clamp(max=0)) / 255
        self.inverse = 1 / (smooth * step)
        self.zero = (-low.clamp(max=0) / step).round() - centre * self.inverse + 0.5  # The cast will round down.
        scaled = weight / self.inverse
        scales = _largest(scaled, 1).clamp(min=1e-10) / 127
        if (safe := onednn.largest_int8_weight(self.dtype)) < 127:
            # Without VNNI, neighbours' products are summed in 16 bits. Inputs are rarely both large, so this is enough.
            scales = torch.maximum(scales, _largest(scaled[:, :-1:2] + scaled[:, 1::2], 1) / (3 * safe))
        whole = scaled.div_(scales[:, None]).round_()
        # The bias makes up for the mean error that rounding leaves.
        offset = weight @ mean + bias - whole @ self._bytes(x)[: len(x)].float().mean(0) * scales
        self.packed = onednn.packed_int8(whole, scales, offset)

    def _bytes(self, x: torch.Tensor) -> torch.Tensor:
        """Rows are added to make a round number of them, since oneDNN compiles each new shape."""
        whole = torch.empty(len(x) + -len(x) % 32, x.shape[1], dtype=torch.uint8)
        # torch rounds, clamps and casts to bytes three times faster by way of 16-bit integers.
        whole[: len(x)] = torch.addcmul(self.zero, x, self.inverse).to(torch.int16).clamp_(0, 255)
        return whole

    def __call__(self, x: torch.Tensor, gelu: bool = False) -> torch.Tensor:
        if not self.packed:
            self._calibrate(x)
        return onednn.linear_int8(self._bytes(x), self.packed, self.dtype, gelu)[: len(x)]


class Int8Network:
    """A classifier on a CPU. Its embeddings and head are those of `exact`, and attention is in `precision`.

    A step is the feed-forward half of one layer and the attention half of the next. Attention is what tells a text's
    tokens about each other, and only a third of a layer's work, so it is best to stop just after it.
    """

    def __init__(self, exact: Network, precision: str, sample: Sequence[np.ndarray]) -> None:
        """`sample` is texts like those to come, for the ranges of the activations."""
        self.exact = exact
        self.heads = exact.model.base_model.config.num_attention_heads
        self.layers = FastEncoder(exact.model.base_model, Int8Dense, DTYPES[precision]).layers
        self.reads_every_token = exact.pooling == "mean"
        batch = Batch(sample, exact.model.device)
        self.finish(self.climb(self.embed(batch), batch, range(len(self.layers))), batch.lengths)

    @torch.no_grad()
    def embed(self, batch: Batch) -> torch.Tensor:
        assert self.exact.fast
        return self.exact.fast.embed(self.exact.words(batch.ids), batch)

    @torch.no_grad()
    def climb(self, x: torch.Tensor, batch: Batch, steps: range) -> torch.Tensor:
        """The tokens' vectors `(tokens, size)` before these steps -> after them."""
        racks = Racks(batch, self.heads)
        for step in steps:
            x = self.layers[step].attend(self.layers[step - 1].feed_forward(x) if step else x, racks)
        return x

    @torch.no_grad()
    def finish(self, x: torch.Tensor, lengths: np.ndarray) -> np.ndarray:
        """The tokens' vectors after the last step -> the texts' logits."""
        if self.reads_every_token:
            pooled = text_means(self.layers[-1].feed_forward(x), lengths)
        else:
            pooled = self.layers[-1].feed_forward(x[lengths.cumsum() - lengths])
        return self.exact.head(pooled).numpy()


def text_means(x: torch.Tensor, lengths: np.ndarray) -> torch.Tensor:
    """`(tokens, size)` -> `(texts, size)`."""
    return functional.embedding_bag(torch.arange(len(x)), x, torch.from_numpy(lengths.cumsum() - lengths), mode="mean")
