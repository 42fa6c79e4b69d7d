"""The small change to a text's word embeddings that raises its loss most (Miyato, Dai and Goodfellow 2017)."""

import torch

from indotweet.neural.encoder.batches import Batch


@torch.no_grad()
def worst_push(words: torch.Tensor, gradient: torch.Tensor, batch: Batch, size: float) -> torch.Tensor:
    """Along the gradient, with a length over each whole text of `size` times that of its average word embedding.

    A relative size suits any encoder, and makes a text's push the same whichever texts share its batch.
    """
    sums = batch.pad(torch.stack([words.norm(dim=1), gradient.square().sum(1)], dim=1)).sum(1)
    scales = size * sums[:, 0] / batch.tensor(batch.lengths) / sums[:, 1].sqrt().clamp(min=1e-12)
    return gradient * scales[batch.tensor(batch.owner), None]
