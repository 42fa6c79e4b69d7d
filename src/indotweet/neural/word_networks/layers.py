"""Two small networks that read a text's words in order: an LSTM and a capsule network.

Both take word numbers `(texts, words)`, padded at the end with 0, and a weight for each word. Padding never changes a
text's result, so a prediction does not depend on the other texts in its batch.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional


class SequenceNetwork(nn.Module):
    """Word vectors in, one score a class out."""

    def __init__(self, words: int, width: int, dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words + 1, width, padding_idx=0)
        self.dropout = dropout

    def vectors(self, ids: Tensor, weights: Tensor) -> Tensor:
        vectors = self.embedding(ids) * weights[..., None]
        if not self.training:
            return vectors
        # Whole words and whole dimensions are dropped: on this shape a mask per number costs more than the network.
        texts, words, width = vectors.shape
        by_word = functional.dropout(torch.ones(texts, words, 1), self.dropout / 2)
        return vectors * by_word * functional.dropout(torch.ones(texts, 1, width), self.dropout)

    def losses(self, scores: Tensor, classes: Tensor) -> Tensor:
        return functional.cross_entropy(scores, classes, reduction="none")

    def probabilities(self, scores: Tensor) -> Tensor:
        return scores.softmax(dim=1)


class Lstm(SequenceNetwork):
    """An LSTM in each direction, the maximum over the words, and a dense layer."""

    def __init__(self, words: int, width: int, classes: int, hidden: int, dropout: float) -> None:
        super().__init__(words, width, dropout)
        self.forwards = nn.LSTM(width, hidden, batch_first=True)
        self.backwards = nn.LSTM(width, hidden, batch_first=True)
        self.output = nn.Linear(2 * hidden, classes)

    def forward(self, ids: Tensor, weights: Tensor) -> Tensor:
        vectors, real = self.vectors(ids, weights), ids > 0
        # Reversing each text in place keeps the padding last, without the slow path of packed sequences.
        reverse = (real.sum(dim=1, keepdim=True) - 1 - torch.arange(ids.shape[1])).clamp(min=0)
        mirrored = vectors.gather(1, reverse[..., None].expand_as(vectors))
        states = torch.cat([self.forwards(vectors)[0], self.backwards(mirrored)[0]], dim=2)
        pooled = states.masked_fill(~real[..., None], -1).max(dim=1).values * real[:, :1]
        return self.output(functional.dropout(pooled, self.dropout, self.training))


def squash(vectors: Tensor) -> Tensor:
    """Keep each vector's direction, and take its length n to n^2 / (1 + n^2)."""
    squares = vectors.square().sum(dim=-1, keepdim=True)
    return vectors * ((squares + 1e-12).sqrt() / (1 + squares))


def route(votes: Tensor, rounds: int = 3) -> Tensor:
    """Dynamic routing, from votes `(texts, classes, capsules, width)` to class capsules `(texts, classes, width)`."""
    agreement = votes.new_zeros(*votes.shape[:2], 1, votes.shape[2])
    with torch.no_grad():
        for _ in range(rounds - 1):
            agreement += squash(agreement.softmax(dim=1) @ votes) @ votes.mT
    return squash(agreement.softmax(dim=1) @ votes)[:, :, 0]


class CapsNet(SequenceNetwork):
    """Convolution, primary capsules at each word, then one capsule a class (Sabour, Frosst and Hinton 2017).

    A score is a class capsule's length. The voting weights are shared by all positions, since texts vary in length.
    """

    KINDS, PRIMARY_WIDTH, CLASS_WIDTH = 4, 8, 16

    def __init__(self, words: int, width: int, classes: int, hidden: int, dropout: float) -> None:
        super().__init__(words, width, dropout)
        self.convolution = nn.Conv1d(width, 2 * hidden, kernel_size=3, padding=1)
        self.primary = nn.Linear(2 * hidden, self.KINDS * self.PRIMARY_WIDTH)
        self.voting = nn.Parameter(torch.randn(self.KINDS, classes, self.PRIMARY_WIDTH, self.CLASS_WIDTH) * 0.1)

    def forward(self, ids: Tensor, weights: Tensor) -> Tensor:
        real = ids > 0
        features = self.convolution(self.vectors(ids, weights).mT).mT.relu()
        capsules = squash(self.primary(features).unflatten(2, (self.KINDS, self.PRIMARY_WIDTH)))
        # Without this, the many votes of a long text would saturate every class.
        share = real / real.sum(dim=1, keepdim=True).clamp(min=1).sqrt()
        votes = torch.einsum("twkp,kcpd->tcwkd", capsules * share[..., None, None], self.voting)
        return (route(votes.flatten(2, 3)).square().sum(dim=2) + 1e-12).sqrt()

    def losses(self, scores: Tensor, classes: Tensor) -> Tensor:
        """The margin loss."""
        is_class = functional.one_hot(classes, scores.shape[1]).bool()
        return torch.where(is_class, (0.9 - scores).relu().square(), 0.5 * (scores - 0.1).relu().square()).sum(dim=1)

    def probabilities(self, scores: Tensor) -> Tensor:
        return scores / scores.sum(dim=1, keepdim=True)
