"""Training on labels: the loss, the adversarial step, and each epoch's validation."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.special import log_softmax
from torch.nn import functional

from indotweet.config import Settings
from indotweet.neural.encoder.batches import Batch
from indotweet.neural.encoder.network import Network
from indotweet.neural.training.adversary import worst_push
from indotweet.neural.training.epochs import BEST, BestEpoch
from indotweet.neural.training.trainer import PackedTrainer, Row
from indotweet.statistics.metrics import score


class FineTuner(PackedTrainer):
    """`train` and `valid` have the columns `ids` and `label`. `essential` marks the token ids never to be dropped.

    A label is a class's number or, in `train`, a weight for each class.
    """

    last_written = BEST

    def __init__(
        self,
        network: Network,
        train: Row,
        valid: Row,
        essential: np.ndarray,
        settings: Settings,
        folder: Path,
        saves: bool,
    ) -> None:
        super().__init__(network, train, valid, settings, folder, eval_strategy="epoch", save_strategy="no")
        self.essential, self.epochs = essential, BestEpoch(network, settings, saves)
        self.add_callback(self.epochs)

    def altered(self, row: Row, random: np.random.Generator) -> Row:
        ids = np.array(row["ids"])
        return row | {"ids": ids[self.essential[ids] | (random.random(len(ids)) >= self.settings.token_dropout)]}

    def loss(self, model: Any, batch: Batch, rows: list[Row], words: torch.Tensor | None = None) -> torch.Tensor:
        labels = np.array([row["label"] for row in rows])
        targets = batch.tensor(labels.astype(np.int64 if labels.ndim == 1 else np.float32))
        logits = model(batch, words)[: len(rows)]
        return functional.cross_entropy(logits, targets, reduction="sum", label_smoothing=self.settings.label_smoothing)

    def learn(self, model: Any, batch: Batch, rows: list[Row], total: int) -> torch.Tensor:
        """An adversarial epoch learns from each text twice: as it is, and then pushed toward a wrong answer."""
        if not self.settings.is_adversarial(len(self.epochs.history) + 1):
            return super().learn(model, batch, rows, total)
        words = self.network.words(batch.ids)
        words.retain_grad()
        with self.accelerator.no_sync(model):
            loss = self.add_gradient(self.loss(model, batch, rows, words) / total)
        assert words.grad is not None
        size = self.settings.adversarial_for(self.network.model.base_model.config.hidden_size)
        pushed = self.network.words(batch.ids) + worst_push(words, words.grad, batch, size)
        self.add_gradient(self.loss(model, batch, rows, pushed) / total)
        return loss

    def restore(self, checkpoint: Path) -> None:
        self.epochs.resume(checkpoint)

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, float]:
        """Every process scores all the validation rows, so all of them reach the same decision."""
        valid: Any = self.eval_dataset
        truth = np.array(valid["label"])
        logits = self.network.eval().run(valid["ids"])
        self.require_numbers(logits)
        logs = log_softmax(logits, axis=1)
        scores = score(truth, np.exp(logs), list(map(str, range(logits.shape[1]))))
        metrics = {
            "eval_loss": -float(logs[np.arange(len(truth)), truth].mean()),
            "eval_f1_macro": scores["f1_macro"],
            "eval_accuracy": scores["accuracy"],
        }
        self.log(dict(metrics))
        self.epochs.latest_logits = logits
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics
