"""The fine-tuning recipe, from texts and labels to a classifier."""

import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from transformers import set_seed
from transformers.integrations import get_available_reporting_integrations

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.classifier import Classifier
from indotweet.neural.dense import Dense, SampledDense
from indotweet.neural.fine_tuner import FineTuner
from indotweet.neural.hardware import choose_device, device_name, fastest_precision
from indotweet.neural.loading import Checkpoint, load_encoder, load_masked_model, revision
from indotweet.neural.modeling_indotweet import IndoTweetConfig, IndoTweetForSequenceClassification
from indotweet.neural.network import Network
from indotweet.neural.parts import wait_for_others
from indotweet.neural.pretraining import WordGuesser, pretrain
from indotweet.neural.tokens import Tokens
from indotweet.text.lexicon import NEGATORS


def fine_tune(
    texts: Sequence[str],
    labels: Sequence[str],
    valid_texts: Sequence[str],
    valid_labels: Sequence[str],
    settings: Settings,
    checkpoints: Path | None = None,
    unlabelled: Sequence[str] | None = None,
) -> Classifier:
    """Fine-tune `settings.model`, keep the best epoch on the validation rows, and calibrate on them.

    With `checkpoints`, each epoch is saved there, and training carries on from whatever is there already.
    With `unlabelled` texts, the encoder first learns to fill in their words.
    """
    device = choose_device(settings)
    if absent := set(settings.report_to) - set(get_available_reporting_integrations()):
        raise UserError(f"--report-to names {min(absent)}, which is not installed. Run: pip install {min(absent)}")
    precision, kind = fastest_precision(settings, device), Dense if settings.exact_gradients else SampledDense
    set_seed(settings.seed)
    index = {label: i for i, label in enumerate(sorted({*labels, *valid_labels}))}
    checkpoint = _with_head(load_encoder(settings), list(map(str, index)), settings)
    model, tokens = checkpoint.model.to(device), checkpoint.tokens
    sequences = [tokens.ids(tokens.normalize(part)) for part in (texts, valid_texts)]
    used = np.unique(np.concatenate([*sequences[0], *sequences[1]]))
    train, valid = (
        {"ids": [used.searchsorted(ids) for ids in part], "label": [index[name] for name in names]}
        for part, names in zip(sequences, (labels, valid_labels), strict=True)
    )

    wait_for_others(device)  # Until the first process has claimed the folder of checkpoints.
    with TemporaryDirectory() as scratch:
        folder, saves, losses = checkpoints or Path(scratch), bool(checkpoints), []
        if unlabelled is not None:
            guesser = WordGuesser(model.base_model, load_masked_model(settings.model), precision, kind)
            losses = pretrain(guesser, tokens, unlabelled, settings, folder / "unlabelled", saves)
            del guesser
        if pooler := getattr(model.base_model, "pooler", None):
            pooler.requires_grad_(model.config.pooling == "pooler")
        with _only_words(model, used):
            essential = np.isin(used, _essential_ids(tokens))
            trainer = FineTuner(Network(model, precision, kind=kind), train, valid, essential, settings, folder, saves)
            started = time.perf_counter()
            trainer.finish()
            seconds = time.perf_counter() - started
            model.float()
    _calibrate(model.head[-1], trainer.epochs.logits, np.array(valid["label"]))

    classifier = Classifier(checkpoint, settings.but(precision="auto", pooling="mean", fast=False))
    classifier.history, classifier.seconds = trainer.epochs.history, seconds
    classifier.unlabelled_losses = losses
    classifier.origin = {
        "encoder": {"name": settings.model, "revision": revision(settings.model)},
        "device": device.type,
        "hardware": device_name(device),
        "processes": trainer.args.world_size,
        "precision": precision,
        "learning_rate": trainer.args.learning_rate,
    }
    del trainer
    gc.collect()  # Trainer's cycles would hold the optimiser's state into the next fold.
    return classifier


def _with_head(checkpoint: Checkpoint, labels: list[str], settings: Settings) -> Checkpoint:
    encoder, pooling = checkpoint.model, settings.pooling
    if pooling == "pooler" and getattr(encoder, "pooler", None) is None:
        raise UserError(f"{settings.model} has no pooler. Use --pooling mean or cls.")
    if settings.encoder_dropout is not None:
        for module in encoder.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = settings.encoder_dropout
    config = IndoTweetConfig(
        encoder=encoder.config.to_diff_dict(),
        pooling=pooling,
        head_width=settings.head_width,
        head_activation=settings.activation,
        head_dropout=settings.dropout,
        id2label=dict(enumerate(labels)),
        label2id={label: i for i, label in enumerate(labels)},
    )
    model = IndoTweetForSequenceClassification(config, encoder)
    return Checkpoint(model, checkpoint.tokens, checkpoint.has_pooler or pooling == "pooler")


def _essential_ids(tokens: Tokens) -> list[int]:
    """The special tokens, and the negators that are one token: without its "tidak", a tweet has the wrong label."""
    negators = [ids for ids in tokens.ids(sorted(NEGATORS)) if len(ids) == sum(tokens.frame()) + 1]
    return [*tokens.tokenizer.all_special_ids, *(int(token) for ids in negators for token in ids)]


@contextmanager
def _only_words(model: Any, used: np.ndarray) -> Iterator[None]:
    """Train only the embeddings of the tokens in the corpus. The others get no gradient, so this changes nothing."""
    table = model.get_input_embeddings()
    whole, padding, rows = table.weight, table.padding_idx, torch.from_numpy(used).long()
    table.weight, table.padding_idx = torch.nn.Parameter(whole.detach()[rows]), None
    yield
    whole.detach()[rows] = table.weight.detach()
    table.weight, table.padding_idx = whole, padding


def _calibrate(layer: torch.nn.Linear, logits: np.ndarray, truth: np.ndarray) -> None:
    """Temperature scaling (Guo et al. 2017), folded into the last layer. It changes no predicted label.

    The targets are softened by Laplace's rule, or a few rows that are all right would ask for certainty.
    """
    rows, classes = logits.shape
    targets = (rows * np.eye(classes)[truth] + 1) / (rows + classes)

    def loss(log_scale: float) -> float:
        return -float((targets * log_softmax(logits.astype(float) * np.exp(log_scale), axis=1)).sum())

    scale = float(np.exp(minimize_scalar(loss, bounds=(-np.log(4), np.log(4)), method="bounded").x))
    for parameter in layer.parameters():
        parameter.detach().mul_(scale)
