"""Captum's gradients at chosen points of the paths from baselines to texts, many texts and points to a batch."""

from collections.abc import Sequence

import numpy as np
import torch
from captum.attr import IntegratedGradients

from indotweet.config import Settings
from indotweet.neural.attribution.pace import first_pace, paced
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.network import Network
from indotweet.neural.inference.classifier import Classifier


def centred(logits: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The output that is explained: the target's logit minus the mean logit. Probabilities would saturate."""
    return logits[np.arange(len(logits)), targets] - logits.mean(1)


class Gradients:
    """A text's baseline keeps its frame of special tokens and its positions, and blanks every other token."""

    def __init__(self, classifier: Classifier, settings: Settings) -> None:
        self.device, self.exact = classifier.device, classifier.network("fp32")
        self.before, self.after = classifier.tokens.frame()
        tokenizer = classifier.tokens.tokenizer
        token = {"mask": tokenizer.mask_token_id, "pad": tokenizer.pad_token_id}.get(settings.reference)
        # A tokenizer with no mask token gets the zero vector too.
        self.blank = self.exact.words(torch.tensor(token or 0, device=self.device)) * (token is not None)
        self.first_pace = first_pace(classifier.model.base_model, self.blank)
        self._baselines: dict[int, np.ndarray] = {}

    def _ends(self, batch: Batch) -> tuple[torch.Tensor, torch.Tensor]:
        words = self.exact.words(batch.ids)
        inner = (batch.position >= self.before) & (batch.position < batch.lengths[batch.owner] - self.after)
        return torch.where(batch.tensor(inner)[:, None], self.blank, words), words

    @torch.no_grad()
    def baseline_logits(self, sequences: Sequence[np.ndarray]) -> np.ndarray:
        """In fp32. Texts of one length share a baseline."""
        for ids in sequences:
            if len(ids) not in self._baselines:
                batch = Batch([ids], self.device)
                self._baselines[len(ids)] = self.exact(batch, self._ends(batch)[0])[0].cpu().numpy()
        return np.array([self._baselines[len(ids)] for ids in sequences])

    def at(
        self, network: Network, sequences: Sequence[np.ndarray], targets: np.ndarray, alphas: np.ndarray
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        """At each `alpha` of the way along a path: the output, and each token's attribution per unit of path."""

        def evaluate() -> tuple[np.ndarray, list[np.ndarray]]:
            outputs, slopes = np.empty(len(sequences)), [np.empty(0)] * len(sequences)
            for run in network.budget.divide([len(ids) for ids in sequences]):
                batch = Batch([sequences[i] for i in run], self.device)
                outputs[run], tokens = self._batch(network, batch, targets[run], alphas[run])
                for i, start, length in zip(run, batch.starts, batch.lengths, strict=True):
                    slopes[i] = tokens[start + self.before : start + length - self.after]
            return outputs, slopes

        return network.budget.fit(evaluate)

    def _batch(
        self, network: Network, batch: Batch, targets: np.ndarray, alphas: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        outputs = []

        def forward(words: torch.Tensor) -> torch.Tensor:
            logits = network(batch, words)
            outputs.append(logits.gather(1, batch.tensor(targets)[:, None])[:, 0] - logits.mean(1))
            return outputs[0]

        baseline, words = self._ends(batch)
        places, paces = (
            batch.tensor(values[batch.owner].astype(np.float32))[:, None] for values in paced(alphas, self.first_pace)
        )
        point, step = baseline + places * (words - baseline), paces * (words - baseline)
        # One Gauss-Legendre step samples a stretch at its middle. `Path` then weighs it by the stretch's true length.
        scores = IntegratedGradients(forward).attribute(
            point + step / 2, point - step / 2, n_steps=1, method="gausslegendre"
        )
        return outputs[0].detach().cpu().numpy(), scores.detach().sum(1).cpu().numpy()
