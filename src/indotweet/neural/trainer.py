"""Hugging Face's `Trainer`, through its public hooks, on unpadded batches."""

import json
import math
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from scipy.special import log_softmax
from torch.nn import functional
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from indotweet.config import Settings
from indotweet.data.outputs import whole_file
from indotweet.errors import UserError
from indotweet.evaluation.metrics import score
from indotweet.neural.batches import Batch, Budget
from indotweet.neural.network import Network
from indotweet.neural.optimizer import build_optimizer
from indotweet.progress import bar, note


class _Arguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """One GPU a process. `DataParallel`, the default on a machine with several, cannot split a packed batch."""
        return min(super().n_gpu, 1)


def _collate(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Lists, not tensors, so that nothing reaches the device before it is packed."""
    return {"ids": [row["ids"] for row in rows], "label": [row["label"] for row in rows]}


def _rounded_up(sequences: list[Any]) -> list[Any]:
    """Add a scrap text to reach a multiple of 16 tokens, at which matrix products run about a tenth faster."""
    short = -sum(map(len, sequences)) % 16
    return [*sequences, np.resize(sequences[0], short)] if short else sequences


class PackedTrainer(Trainer):
    """Batches are drawn at random, as usual. Grouping them by length would skew the labels, and packing needs none."""

    def __init__(self, network: Network, train: Any, valid: Any, settings: Settings, folder: Path, saves: bool) -> None:
        device = network.model.device
        arguments = _Arguments(
            output_dir=str(folder),
            use_cpu=device.type == "cpu",
            fp16=network.precision == "fp16",  # For the loss scaling. The network casts by itself.
            num_train_epochs=settings.epochs_for(len(train)),
            learning_rate=settings.learning_rate,
            warmup_steps=settings.warmup,
            seed=settings.seed,
            data_seed=settings.seed,
            eval_strategy="epoch",
            logging_strategy="epoch",
            save_strategy="no",
            save_total_limit=2,
            logging_nan_inf_filter=False,  # It would wait for the GPU at every step, and hide a broken run.
            report_to=settings.report_to or "none",
            disable_tqdm=True,
            remove_unused_columns=False,
            dataloader_pin_memory=False,
            ddp_find_unused_parameters=network.fast is None,
        )
        arguments.per_device_train_batch_size = math.ceil(settings.batch_size / arguments.world_size)
        self.epochs = BestEpoch(network, settings.patience, saves)
        optimizers = (build_optimizer(network, settings), None)
        callbacks = [self.epochs, _Bar()]
        super().__init__(network, arguments, _collate, train, valid, callbacks=callbacks, optimizers=optimizers)
        self.remove_callback(PrinterCallback)
        self.network, self.smoothing = network, settings.label_smoothing
        self.budget = Budget(device, cpu=4096, gpu=32768)

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> torch.Tensor:
        """One batch's gradient, summed over as many passes as memory needs."""

        def passes() -> torch.Tensor:
            model.zero_grad()
            runs, losses = self.budget.divide([len(ids) for ids in inputs["ids"]]), []
            for run in runs:
                batch = Batch(_rounded_up([inputs["ids"][i] for i in run]), self.args.device)
                labels = batch.tensor(np.array(inputs["label"], np.int64)[run])
                with nullcontext() if run is runs[-1] else self.accelerator.no_sync(model):
                    loss = functional.cross_entropy(model(batch)[: len(run)], labels, label_smoothing=self.smoothing)
                    loss = loss * (len(run) / len(inputs["ids"]))
                    self.accelerator.backward(loss)
                losses.append(loss.detach())
            return torch.stack(losses).sum()

        model.train()
        return self.budget.fit(passes)

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, float]:
        """Every process scores all the validation rows, so all of them reach the same decision."""
        valid: Any = self.eval_dataset
        truth = np.array(valid["label"][:])
        logits = self.network.eval().run(valid["ids"][:])
        if not np.isfinite(logits).all():
            raise UserError(
                "Training broke down: the loss is no longer a number. "
                f"Lower --learning-rate from {self.args.learning_rate:g}, or pass --precision fp32."
            )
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
        if args.world_size > 1:  # Each process writes its own random state.
            torch.distributed.barrier()
        if state.is_world_process_zero:
            with whole_file(Path(args.output_dir, f"checkpoint-{state.global_step}", "best.safetensors")) as path:
                save_file({**self.weights, "logits": torch.from_numpy(self.logits)}, path)
                path.with_name("history.json").write_text(json.dumps(self.history))

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        if self.weights:
            self.network.load_state_dict(self.weights)

    def resume(self, folder: Path) -> str | None:
        """Take up the latest whole checkpoint in `folder`, if any, and name it. Its best weights are written last."""
        whole = [path.parent for path in folder.glob("checkpoint-*/best.safetensors")]
        if not whole:
            return None
        latest = max(whole, key=lambda path: int(path.name.partition("-")[2]))
        self.weights = load_file(latest / "best.safetensors")
        self.logits = self.weights.pop("logits").numpy()
        self.history = json.loads((latest / "history.json").read_text())
        note(f"Resuming after epoch {len(self.history)}.")
        return str(latest)


def best_epoch(history: list[dict[str, float]]) -> dict[str, float]:
    """The highest validation macro F1. A small validation set often ties, and then the lower loss wins."""
    return max(history, key=lambda epoch: (epoch["valid_f1_macro"], -epoch["valid_loss"]))


class _Bar(TrainerCallback):
    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar = bar(state.max_steps - state.global_step, "Training", "step")

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.update()

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.close()
