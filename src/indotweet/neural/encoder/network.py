"""A Transformers model as a function of unpadded batches: to one vector a text, or to its logits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import numpy as np
import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from indotweet.neural.encoder import forward as encoder
from indotweet.neural.encoder.batches import Batch, Budget
from indotweet.neural.encoder.dense import Dense, frozen_kind
from indotweet.neural.hardware import DTYPES
from indotweet.neural.modeling_indotweet import IndoTweetForSequenceClassification
from indotweet.progress import note

Progress = Callable[[int], object]
"""Told how many more texts are done."""
ATTENTION_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
"""All but cuDNN's, which plans again for each new shape. Its users report about a second each on an H100."""


def _attention_kernels(device: torch.device) -> AbstractContextManager[Any]:
    return sdpa_kernel(ATTENTION_KERNELS) if device.type == "cuda" else nullcontext()


def _proven(base: Any, kind: type[Dense], dtype: torch.dtype) -> encoder.FastEncoder | None:
    """The fast forward pass, once it has given the library's results with this model, device and precision."""
    try:
        fast = encoder.FastEncoder(base, kind, dtype)
        with _attention_kernels(base.device):
            fast.check()
    except torch.OutOfMemoryError:
        raise
    except Exception as error:  # Whatever another release of torch or Transformers has changed.
        reason = str(error).partition("\n")[0]
        note(f"The fast forward pass failed its check ({reason}). Using the slower one of Transformers.")
        return None
    return fast


def _own_pooling(classifier: Any) -> str:
    if isinstance(classifier, IndoTweetForSequenceClassification):
        return classifier.config.pooling
    return "pooler" if classifier.config.model_type == "bert" else "cls"


class Network(torch.nn.Module):
    """Gives the encoder's vectors if `pooling` is named, and otherwise the logits of a sequence classifier.

    Encoders outside the BERT and RoBERTa families run on the library's own forward, padded. So does one with which the
    fast forward pass fails its check.
    """

    def __init__(self, model: Any, precision: str, pooling: str | None = None, kind: type[Dense] | None = None) -> None:
        super().__init__()
        self.model, self.precision, self.classifies = model, precision, not pooling
        self.pooling = pooling or _own_pooling(model)
        base, dtype = model.base_model, DTYPES[precision]
        kind = kind or frozen_kind(model.device, dtype)
        self.fast = _proven(base, kind, dtype) if encoder.is_supported(base.config) else None
        self.budget = Budget(model.device, cpu=1536, gpu=32768)

    def words(self, ids: torch.Tensor) -> torch.Tensor:
        return self.model.get_input_embeddings()(ids)

    def forward(self, batch: Batch, words: torch.Tensor | None = None) -> torch.Tensor:
        """`words` are word embeddings `(tokens, size)` to use in place of the batch's own. The result is fp32."""
        words = self.words(batch.ids) if words is None else words
        if self.fast is None and self.classifies and not isinstance(self.model, IndoTweetForSequenceClassification):
            with self._arithmetic(self.precision):
                return self.model(inputs_embeds=batch.pad(words), attention_mask=batch.attention_mask).logits.float()
        return self.head(self._pooled(words, batch))

    def head(self, pooled: torch.Tensor) -> torch.Tensor:
        """The last layer's mean or first vector for each text -> the result."""
        with self._arithmetic("fp32"):
            if self.fast and self.pooling == "pooler":  # The library's forward has applied it already.
                pooled = self.model.base_model.pooler(pooled[:, None])
            if not self.classifies:
                return pooled
            if isinstance(self.model, IndoTweetForSequenceClassification):
                return self.model.head(pooled)
            return self.model.classifier(pooled if self.pooling == "pooler" else pooled[:, None])

    @contextmanager
    def _arithmetic(self, precision: str) -> Iterator[None]:
        half, device = precision != "fp32", self.model.device
        with torch.autocast(device.type, DTYPES[precision] if half else None, enabled=half), _attention_kernels(device):
            yield

    def _pooled(self, words: torch.Tensor, batch: Batch) -> torch.Tensor:
        with self._arithmetic(self.precision):
            if self.fast is None:
                output = self.model.base_model(inputs_embeds=batch.pad(words), attention_mask=batch.attention_mask)
                if self.pooling == "pooler":
                    return output.pooler_output.float()
                tokens = output.last_hidden_state * batch.attention_mask[..., None]
            elif self.pooling == "mean":
                tokens = batch.pad(self.fast(words, batch, first_only=False))
            else:
                tokens = self.fast(words, batch, first_only=True)[:, None]
        if self.pooling == "mean":
            return tokens.sum(1, dtype=torch.float32) / batch.tensor(batch.lengths)[:, None]
        return tokens[:, 0].float()

    def run(self, sequences: Sequence[np.ndarray], progress: Progress | None = None) -> np.ndarray:
        """The outputs for one or more token sequences, in their order, computed in batches of like lengths."""

        @torch.no_grad()
        def outputs() -> np.ndarray:
            runs, results = self.budget.divide([len(ids) for ids in sequences]), []
            for run in runs:
                results.append(self(Batch([sequences[i] for i in run], self.model.device)))
                if progress:
                    progress(len(run))
            return torch.cat(results).cpu().numpy()[np.argsort(np.concatenate(runs))]

        return self.budget.fit(outputs)
