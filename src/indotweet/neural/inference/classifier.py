"""A trained sequence classifier, ready to predict."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import softmax

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.encoder.network import Network, Progress
from indotweet.neural.hardware import choose_device, fastest_precision
from indotweet.neural.inference.corpus_results import Results, wait_for_others
from indotweet.neural.inference.embedder import Embedder
from indotweet.neural.inference.fast_prediction import SAMPLE, Cascade
from indotweet.neural.loading import Checkpoint


class Classifier:
    """`history`, `seconds` and `origin` describe its training in this process, if any."""

    def __init__(self, checkpoint: Checkpoint, settings: Settings) -> None:
        self.checkpoint, self.tokens, self.settings = checkpoint, checkpoint.tokens, settings
        self.device = choose_device(settings)
        self.model = checkpoint.model.to(self.device).eval().requires_grad_(False)
        config = self.model.config
        if config.num_labels < 2 or config.problem_type not in (None, "single_label_classification"):
            raise UserError("This model does not choose one of several labels, which is the kind indotweet works with.")
        self.labels: list[str] = [str(config.id2label[index]) for index in range(config.num_labels)]
        self._networks: dict[str, Network] = {}
        self.history: list[dict[str, float]] = []
        self.seconds = 0.0
        self.origin: dict[str, Any] = {}

    def network(self, precision: str) -> Network:
        if precision not in self._networks:
            self._networks[precision] = Network(self.model, precision)
        return self._networks[precision]

    def predict_proba(self, texts: Sequence[str], folder: Path | None = None) -> np.ndarray:
        """`(texts, labels)`, in the order of `labels`. See `Results` for `folder`."""
        normalized = self.tokens.normalize(texts)
        scorer = self._scorer(normalized)

        def compute(part: list[str], progress: Progress) -> np.ndarray:
            return scorer.run(self.tokens.ids(part), progress)

        logits = Results(compute, normalized, len(self.labels), "Predicting", self.device, folder)[:]
        if folder:
            wait_for_others(self.device)  # The first process will remove the parts that the others are reading.
        return softmax(logits.astype(float), axis=1)

    def _scorer(self, normalized: list[str]) -> Network | Cascade:
        if not self.settings.fast:
            return self.network("fp32" if self.settings.precision == "auto" else self.settings.precision)
        # From the whole corpus, so that every process and every resumed job has the same sample.
        distinct = list(dict.fromkeys(normalized))
        self._cascade.sample = self.tokens.ids(distinct[:: len(distinct) // SAMPLE or 1][:SAMPLE])
        return self._cascade

    @cached_property
    def _cascade(self) -> Cascade:
        return Cascade(self.network, fastest_precision(self.settings, self.device))

    @cached_property
    def _embedder(self) -> Embedder:
        return Embedder(self.settings, self.checkpoint)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return self._embedder.embed(texts)
