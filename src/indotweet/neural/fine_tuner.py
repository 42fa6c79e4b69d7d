"""Training on labels: the loss, each epoch's validation, and the choice of the best epoch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from scipy.special import log_softmax
from torch.nn import functional
from transformers import TrainerCallback

from indotweet.config import Settings
from indotweet.data.outputs import whole_file
from indotweet.evaluation.metrics import score
from indotweet.neural.adversary import worst_push
from indotweet.neural.batches import Batch
from indotweet.neural.network import Network
from indotweet.neural.trainer import PackedTrainer, Row, finishing_checkpoint
from indotweet.progress import note


class FineTuner(PackedTrainer):
    """`train` and `valid` have the columns `ids` and `label`. `essential` marks the token ids never to be dropped."""

    last_written = "best.safetensors"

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
        self.essential, self.epochs = essential, BestEpoch(network, settings.patience, saves)
        self.add_callback(self.epochs)

    def altered(self, row: Row, random: np.random.Generator) -> Row:
        ids = np.array(row["ids"])
        return row | {"ids": ids[self.essential[ids] | (random.random(len(ids)) >= self.settings.token_dropout)]}

    def loss(self, model: Any, batch: Batch, rows: list[Row], words: torch.Tensor | None = None) -> torch.Tensor:
        labels = batch.tensor(np.array([row["label"] for row in rows], np.int64))
        logits = model(batch, words)[: len(rows)]
        return functional.cross_entropy(logits, labels, reduction="sum", label_smoothing=self.settings.label_smoothing)

    def learn(self, model: Any, batch: Batch, rows: list[Row], total: int) -> torch.Tensor:
        """An adversarial epoch learns from each text twice: as it is, and then pushed toward a wrong answer."""
        if not self.settings.is_adversarial(len(self.epochs.history) + 1):
            return super().learn(model, batch, rows, total)
        words = self.network.words(batch.ids)
        words.retain_grad()
        with self.accelerator.no_sync(model):
            loss = self.add_gradient(self.loss(model, batch, rows, words) / total)
        assert words.grad is not None
        pushed = self.network.words(batch.ids) + worst_push(words, words.grad, batch, self.settings.adversarial)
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


class BestEpoch(TrainerCallback):
    """Keeps the best epoch's weights in memory, stops early, and adds its records to each checkpoint."""

    def __init__(self, network: Network, patience: int, saves: bool) -> None:
        self.network, self.patience, self.saves = network, patience, saves
        self.history: list[dict[str, float]] = []
        self.weights: dict[str, torch.Tensor] = {}
        self.logits = self.latest_logits = np.empty(0)
        """For the validation rows, from the best epoch and from the latest."""

    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: Any = None, **kwargs: Any) -> None:
        loss = next(entry["loss"] for entry in reversed(state.log_history) if "loss" in entry)
        epoch = {"epoch": len(self.history) + 1, "train_loss": loss}
        epoch |= {name.replace("eval_", "valid_"): value for name, value in metrics.items()}
        self.history.append(epoch)
        note(f"Epoch {epoch['epoch']}: training loss {loss:.3f}, validation macro F1 {epoch['valid_f1_macro']:.3f}")
        best = best_epoch(self.history)
        last = epoch["epoch"] >= min(args.num_train_epochs, best["epoch"] + self.patience)
        if best is epoch:
            self.logits = self.latest_logits
            self.weights = {} if last else {name: value.clone() for name, value in self.network.state_dict().items()}
        control.should_training_stop, control.should_save = last, self.saves and not last

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if folder := finishing_checkpoint(args, state):
            with whole_file(folder / FineTuner.last_written) as path:
                save_file({**self.weights, "logits": torch.from_numpy(self.logits)}, path)
                path.with_name("history.json").write_text(json.dumps(self.history))

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if self.weights:
            self.network.load_state_dict(self.weights)

    def resume(self, checkpoint: Path) -> None:
        self.weights = load_file(checkpoint / FineTuner.last_written)
        self.logits = self.weights.pop("logits").numpy()
        self.history = json.loads((checkpoint / "history.json").read_text())
        note(f"Resuming after epoch {len(self.history)}.")


def best_epoch(history: list[dict[str, float]]) -> dict[str, float]:
    """The highest validation macro F1. A small validation set often ties, and then the lower loss wins."""
    return max(history, key=lambda epoch: (epoch["valid_f1_macro"], -epoch["valid_loss"]))
