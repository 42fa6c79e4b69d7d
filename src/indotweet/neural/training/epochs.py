"""What happens after each epoch: keeping the best one, stopping early, and deciding on a checkpoint."""

import json
import math
from pathlib import Path
from time import monotonic
from typing import Any

import numpy as np
import torch
from accelerate.utils import broadcast_object_list
from safetensors.torch import load_file, save_file
from transformers import TrainerCallback

from indotweet.config import Settings
from indotweet.data.output.claims import whole_file
from indotweet.neural.encoder.network import Network
from indotweet.progress import AFTER_EPOCH, note

BEST = "best.safetensors"
QUICK_SAVE = 0.5
"""Seconds. A checkpoint that takes no longer is written after every epoch."""
WORK_PER_SAVE = 20
"""A slower one waits for this many times its own cost in training. BERT-base's is 1.5 GB, and can outlast an epoch."""


class BestEpoch(TrainerCallback):
    """Keeps the best epoch's weights in memory, stops early, and adds its records to each checkpoint."""

    def __init__(self, network: Network, settings: Settings, saves: bool) -> None:
        self.network, self.settings, self.saves = network, settings, saves
        self.history: list[dict[str, float]] = []
        self.weights: dict[str, torch.Tensor] = {}
        self.logits = self.latest_logits = np.empty(0)
        """For the validation rows, from the best epoch and from the latest."""
        self.evaluated = self.next_save = 0.0

    def on_evaluate(self, args: Any, state: Any, control: Any, metrics: Any = None, **kwargs: Any) -> None:
        loss = next(entry["loss"] for entry in reversed(state.log_history) if "loss" in entry)
        epoch = {"epoch": len(self.history) + 1, "train_loss": loss}
        epoch |= {name.replace("eval_", "valid_"): value for name, value in metrics.items()}
        self.history.append(epoch)
        note(f"Epoch {epoch['epoch']}: training loss {loss:.3f}, validation macro F1 {epoch['valid_f1_macro']:.3f}")
        AFTER_EPOCH.get()(epoch)
        last = epoch["epoch"] >= min(args.num_train_epochs, _highest(self.history)["epoch"] + self.settings.patience)
        if best_epoch(self.history, len(self.latest_logits), self.settings.epoch_margin) is epoch:
            self.logits = self.latest_logits
            self.weights = {} if last else {name: value.clone() for name, value in self.network.state_dict().items()}
        self.evaluated = monotonic()
        due = broadcast_object_list([self.evaluated >= self.next_save])[0]  # The first process's clock decides.
        control.should_training_stop, control.should_save = last, self.saves and due and not last

    def on_save(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if args.world_size > 1:  # Until every process has written its part. BEST comes last, and marks it whole.
            torch.distributed.barrier()
        if state.is_world_process_zero:
            folder = Path(args.output_dir, f"checkpoint-{state.global_step}")
            with whole_file(folder / BEST) as path:
                save_file({**self.weights, "logits": torch.from_numpy(self.logits)}, path)
                path.with_name("history.json").write_text(json.dumps(self.history))
        if (cost := monotonic() - self.evaluated) > QUICK_SAVE:
            self.next_save = monotonic() + WORK_PER_SAVE * cost

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if self.weights:
            self.network.load_state_dict(self.weights)

    def resume(self, checkpoint: Path) -> None:
        self.weights = load_file(checkpoint / BEST)
        self.logits = self.weights.pop("logits").numpy()
        self.history = json.loads((checkpoint / "history.json").read_text())
        note(f"Resuming after epoch {len(self.history)}.")


def best_epoch(history: list[dict[str, float]], rows: int, margin: float) -> dict[str, float]:
    """The latest epoch that `rows` validation rows cannot tell from the highest, by `margin` binomial standard errors.

    On a few hundred rows an early epoch often leads by luck, while later ones, at a lower rate, tend to be better.
    """
    top = _highest(history)
    score = top["valid_f1_macro"]
    least = score - margin * math.sqrt(score * (1 - score) / rows)
    return next(epoch for epoch in reversed(history) if epoch is top or epoch["valid_f1_macro"] > least)


def _highest(history: list[dict[str, float]]) -> dict[str, float]:
    """The highest validation macro F1. A small validation set often ties, and then the lower loss wins."""
    return max(history, key=lambda epoch: (epoch["valid_f1_macro"], -epoch["valid_loss"]))
