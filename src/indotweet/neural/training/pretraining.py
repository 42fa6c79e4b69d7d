"""Continuing an encoder's masked-language training on the user's own tweets (Gururangan et al. 2020)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import TrainerCallback

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.dense import Dense
from indotweet.neural.encoder.network import Network
from indotweet.neural.tokens import Tokens
from indotweet.neural.training.trainer import PackedTrainer, Row, finishing_checkpoint
from indotweet.progress import note

HIDDEN_SHARE = 0.15
"""As in BERT. Of these tokens, 80% are masked, 10% are swapped for another and 10% stay."""


class WordGuesser(Network):
    """An encoder under the head of a masked-language `model`. It scores the vocabulary at chosen tokens only."""

    def __init__(self, encoder: Any, model: Any, precision: str, kind: type[Dense]) -> None:
        super().__init__(encoder, precision, kind=kind)
        if encoder.pooler is not None:
            encoder.pooler.requires_grad_(False)
        if model.config.model_type == "bert":
            self.transform = model.cls.predictions.transform
        else:
            self.transform = nn.Sequential(model.lm_head.dense, nn.GELU(), model.lm_head.layer_norm)
        decoder = model.get_output_embeddings()
        # A checkpoint cannot hold one tensor under two names.
        self.vocabulary = None if decoder.weight is model.get_input_embeddings().weight else decoder.weight
        self.bias = decoder.bias
        self.to(encoder.device)

    def forward(self, batch: Batch, places: torch.Tensor) -> torch.Tensor:  # type: ignore[override]
        vocabulary = self.model.get_input_embeddings().weight if self.vocabulary is None else self.vocabulary
        words = self.words(batch.ids)
        with self._arithmetic(self.precision):
            if self.fast:
                tokens = self.fast(words, batch, first_only=False)
            else:
                tokens = batch.unpad(self.model(inputs_embeds=batch.pad(words), attention_mask=batch.attention_mask)[0])
            return functional.linear(self.transform(tokens.index_select(0, places)), vocabulary, self.bias).float()


class _Pretrainer(PackedTrainer):
    activity = "Reading unlabelled tweets"
    last_written = "whole"

    def __init__(
        self, network: WordGuesser, tokens: Tokens, rows: Row, settings: Settings, folder: Path, saves: bool
    ) -> None:
        super().__init__(network, rows, None, settings, folder, save_strategy="epoch" if saves else "no")
        self.frame, self.mask, self.known = tokens.frame(), tokens.tokenizer.mask_token_id, len(tokens.tokenizer)
        self.add_callback(_MarkWhole())

    def altered(self, row: Row, random: np.random.Generator) -> Row:
        ids = np.array(row["ids"])
        inner = np.arange(self.frame[0], len(ids) - self.frame[1])
        places = random.choice(inner, max(1, round(HIDDEN_SHARE * len(inner))), replace=False)
        truth, chance = ids[places], random.random(len(places))
        others = random.integers(self.known, size=len(places))
        ids[places] = np.select([chance < 0.8, chance < 0.9], [self.mask, others], truth)
        return {"ids": ids, "places": places, "truth": truth}

    def loss(self, model: Any, batch: Batch, rows: list[Row]) -> torch.Tensor:
        places = np.concatenate([start + row["places"] for start, row in zip(batch.starts, rows, strict=False)])
        truth = np.concatenate([row["truth"] for row in rows]).astype(np.int64)
        shares = np.concatenate([np.full(len(row["truth"]), 1 / len(row["truth"]), np.float32) for row in rows])
        losses = functional.cross_entropy(model(batch, batch.tensor(places)), batch.tensor(truth), reduction="none")
        return losses @ batch.tensor(shares)

    def log(self, logs: dict[str, float], start_time: float | None = None) -> None:
        if "loss" in logs:
            self.require_numbers(logs["loss"])
            note(f"Unlabelled epoch {self.state.epoch:.0f}: masked-word loss {logs['loss']:.3f}")
        super().log(logs, start_time)


class _MarkWhole(TrainerCallback):
    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if folder := finishing_checkpoint(args, state):
            (folder / _Pretrainer.last_written).touch()


def pretrain(
    network: WordGuesser, tokens: Tokens, texts: Sequence[str], settings: Settings, folder: Path, saves: bool
) -> list[float]:
    """Train the encoder in place on the distinct `texts`, and return each epoch's loss."""
    frame = sum(tokens.frame())
    rows = {"ids": [ids for ids in tokens.ids(list(dict.fromkeys(tokens.normalize(texts)))) if len(ids) > frame]}
    if not rows["ids"]:
        raise UserError("--unlabelled has no text left after normalisation. Check it with `indotweet inspect`.")
    trainer = _Pretrainer(
        network, tokens, rows, settings.but(epochs=settings.unlabelled_epochs, report_to=[]), folder, saves
    )
    trainer.finish()
    network.float()
    return [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
