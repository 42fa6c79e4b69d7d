"""Hugging Face's `Trainer` on unpadded batches: the loss, a step's gradient, and each epoch's validation."""

import logging
import math
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
from datasets import Dataset
from scipy.special import log_softmax
from torch.nn import functional
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.encoder.batches import Batch, Budget
from indotweet.neural.encoder.network import Network
from indotweet.neural.training.epochs import BEST, BestEpoch
from indotweet.neural.training.optimizer import build_optimizer
from indotweet.progress import bar
from indotweet.statistics.metrics import score

Row = dict[str, Any]


class _Arguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """One GPU a process. `DataParallel`, the default on a machine with several, cannot split a packed batch."""
        return min(super().n_gpu, 1)


def _collate(rows: list[Row]) -> dict[str, list[Row]]:
    """Lists, not tensors, so that nothing reaches the device before it is packed."""
    return {"rows": rows}


def _rounded_up(sequences: list[Any]) -> list[Any]:
    """Add a scrap text to reach a multiple of 16 tokens, at which a CPU's matrix products run about a tenth faster."""
    short = -sum(map(len, sequences)) % 16
    return [*sequences, np.resize(sequences[0], short)] if short else sequences


class FineTuner(Trainer):
    """Batches are drawn at random, as usual. Grouping them by length would skew the labels, and packing needs none.

    `train` and `valid` have the columns `ids` and `label`. A label is a class's number or, in `train`, a weight for
    each class. `essential` marks the token ids never to be dropped.
    """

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
        device, rows = network.model.device, Dataset.from_dict({**train, "row": range(len(train["ids"]))})
        arguments = _Arguments(
            output_dir=str(folder),
            use_cpu=device.type == "cpu",
            fp16=network.precision == "fp16",  # For the loss scaling. The network casts by itself.
            num_train_epochs=settings.epochs_for(len(rows)),
            learning_rate=settings.learning_rate_for(network.model.base_model.config.hidden_size),
            warmup_steps=settings.warmup,
            seed=settings.seed,
            data_seed=settings.seed,
            logging_strategy="epoch",
            save_total_limit=2,
            logging_nan_inf_filter=False,  # It would wait for the GPU at every step, and hide a broken run.
            report_to=settings.report_to or "none",
            disable_tqdm=True,
            remove_unused_columns=False,
            dataloader_pin_memory=False,
            ddp_find_unused_parameters=network.fast is None,
            eval_strategy="epoch",
            save_strategy="no",
        )
        arguments.per_device_train_batch_size = math.ceil(settings.batch_size / arguments.world_size)
        self.essential, self.epochs = essential, BestEpoch(network, settings, saves)
        optimizers = (build_optimizer(network, arguments.learning_rate, settings), None)
        super().__init__(
            network, arguments, _collate, rows, valid, callbacks=[_Bar(), self.epochs], optimizers=optimizers
        )
        self.remove_callback(PrinterCallback)
        self.network, self.settings = network, settings
        self.budget = Budget(device, cpu=4096, gpu=32768)

    def altered(self, row: Row, random: np.random.Generator) -> Row:
        ids = np.array(row["ids"])
        return row | {"ids": ids[self.essential[ids] | (random.random(len(ids)) >= self.settings.token_dropout)]}

    def loss(self, model: Any, batch: Batch, rows: list[Row]) -> torch.Tensor:
        labels = np.array([row["label"] for row in rows])
        targets = batch.tensor(labels.astype(np.int64 if labels.ndim == 1 else np.float32))
        logits = model(batch)[: len(rows)]
        return functional.cross_entropy(logits, targets, reduction="sum", label_smoothing=self.settings.label_smoothing)

    def training_step(self, model: Any, inputs: Any, num_items_in_batch: Any = None) -> torch.Tensor:
        """One batch's gradient, summed over as many passes as memory needs."""
        # Each row has its own random numbers, whichever process it falls to.
        step = self.args.seed, self.state.global_step
        rows = [self.altered(row, np.random.default_rng([*step, row["row"]])) for row in inputs["rows"]]

        def passes() -> torch.Tensor:
            model.zero_grad()
            runs, losses = self.budget.divide([len(row["ids"]) for row in rows]), []
            for run in runs:
                part = [rows[i] for i in run]
                sequences = [row["ids"] for row in part]
                batch = Batch(_rounded_up(sequences) if self.args.use_cpu else sequences, self.args.device)
                with nullcontext() if run is runs[-1] else self.accelerator.no_sync(model):
                    loss = self.loss(model, batch, part) / len(rows)
                    self.accelerator.backward(loss)
                losses.append(loss.detach())
            return torch.stack(losses).sum()

        model.train()
        return self.budget.fit(passes)

    def finish(self) -> None:
        """Train, from the latest whole checkpoint if there is one."""
        whole = [path.parent for path in Path(str(self.args.output_dir)).glob(f"checkpoint-*/{BEST}")]
        if latest := max(whole, key=lambda path: int(path.name.partition("-")[2]), default=None):
            self.epochs.resume(latest)
        self.train(resume_from_checkpoint=str(latest) if latest else None)

    def _load_scaler(self, checkpoint: str | None) -> None:
        """Only fp16 has a loss scale, and a job may resume on a device that needs none."""
        if self.args.fp16:
            super()._load_scaler(checkpoint)

    def _load_rng_state(self, checkpoint: str | None) -> None:
        """A checkpoint from a CPU has no GPU generator to restore. That is no error: the seeded one serves."""
        logger = logging.getLogger("transformers.trainer_pt_utils")
        disabled, logger.disabled = logger.disabled, True
        try:
            super()._load_rng_state(checkpoint)
        finally:
            logger.disabled = disabled

    def evaluate(self, *args: Any, **kwargs: Any) -> dict[str, float]:
        """Every process scores all the validation rows, so all of them reach the same decision."""
        valid: Any = self.eval_dataset
        truth = np.array(valid["label"])
        logits = self.network.eval().run(valid["ids"])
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


class _Bar(TrainerCallback):
    def on_train_begin(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar = bar(state.max_steps - state.global_step, "Training", "step")

    def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.update()

    def on_train_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
        self.bar.close()
