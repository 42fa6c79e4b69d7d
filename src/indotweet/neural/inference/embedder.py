"""A vector for each text, from a pretrained or fine-tuned encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.encoder.network import Network, Progress
from indotweet.neural.hardware import choose_device, fastest_precision, own_randomness
from indotweet.neural.inference.corpus_results import Results
from indotweet.neural.loading import Checkpoint, load_encoder


class Embedder:
    """Embeds with `settings.model`, or with a checkpoint that is already loaded."""

    def __init__(self, settings: Settings, checkpoint: Checkpoint | None = None) -> None:
        self.device = device = choose_device(settings)
        with own_randomness():  # A pooler that the checkpoint lacks is drawn at random.
            checkpoint = checkpoint or load_encoder(settings)
        if settings.pooling == "pooler" and not checkpoint.has_pooler:
            raise UserError(
                "This model has no trained pooler, so its pooler embeddings would be noise. Use --pooling mean or cls."
            )
        exact = settings.precision == "auto" and not settings.fast
        precision = "fp32" if exact else fastest_precision(settings, device)
        self.tokens = checkpoint.tokens
        self.network = Network(checkpoint.model.to(device), precision, settings.pooling)
        self.width: int = checkpoint.model.base_model.config.hidden_size

    def results(self, texts: Sequence[str], folder: Path | None = None) -> Results:
        def compute(normalized: list[str], progress: Progress) -> np.ndarray:
            return self.network.run(self.tokens.ids(normalized), progress)

        return Results(compute, self.tokens.normalize(texts), self.width, "Embedding", self.device, folder)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """float32 `(texts, width)`."""
        return self.results(texts)[:]
