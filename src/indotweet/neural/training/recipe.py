"""The fine-tuning recipe, from texts and labels to a classifier."""

import gc
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from transformers import set_seed
from transformers.integrations import get_available_reporting_integrations

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.encoder.dense import Dense, SampledDense
from indotweet.neural.encoder.network import Network
from indotweet.neural.hardware import choose_device, device_name, fastest_precision, own_randomness
from indotweet.neural.hub import revision
from indotweet.neural.inference.classifier import Classifier
from indotweet.neural.inference.corpus_results import wait_for_others
from indotweet.neural.loading import Checkpoint, load_encoder
from indotweet.neural.modeling_indotweet import IndoTweetConfig, IndoTweetForSequenceClassification
from indotweet.neural.training.calibration import calibrate
from indotweet.neural.training.trainer import FineTuner
from indotweet.neural.training.vocabulary import Vocabulary
from indotweet.statistics.class_weights import row_weights


@own_randomness()
def fine_tune(
    texts: Sequence[str],
    labels: Sequence[str],
    valid_texts: Sequence[str],
    valid_labels: Sequence[str],
    settings: Settings,
    checkpoints: Path | None = None,
    guessed: tuple[Sequence[str], np.ndarray] | None = None,
) -> Classifier:
    """Fine-tune `settings.model`, keep the best epoch on the validation rows, and calibrate on them.

    With `checkpoints`, epochs are saved there, and training carries on from whatever is there already.
    `guessed` holds more texts to learn, with a probability for each of the sorted labels.
    """
    device = choose_device(settings)
    if absent := set(settings.report_to) - set(get_available_reporting_integrations()):
        raise UserError(f"--report-to names {min(absent)}, which is not installed. Run: pip install {min(absent)}")
    precision, kind = fastest_precision(settings, device), Dense if settings.exact_gradients else SampledDense
    set_seed(settings.seed)
    index = {label: i for i, label in enumerate(sorted({*labels, *valid_labels}))}
    checkpoint = _with_head(load_encoder(settings), list(map(str, index)), settings)
    model, tokens = checkpoint.model.to(device), checkpoint.tokens
    codes = np.array([index[name] for name in labels])
    targets = np.eye(len(index))[codes] * row_weights(codes, settings.class_weight)[:, None]
    if guessed:
        texts, targets = [*texts, *texts, *guessed[0]], np.vstack([targets, targets, guessed[1]])
    vocabulary = Vocabulary(tokens, texts, valid_texts)
    train = {"ids": vocabulary.sequences[0], "label": targets.tolist()}
    valid = {"ids": vocabulary.sequences[1], "label": [index[name] for name in valid_labels]}

    wait_for_others(device)  # Until the first process has claimed the folder of checkpoints.
    with TemporaryDirectory() as scratch:
        folder, saves = checkpoints or Path(scratch), bool(checkpoints)
        if pooler := getattr(model.base_model, "pooler", None):
            pooler.requires_grad_(model.config.pooling == "pooler")
        with vocabulary.in_use(model):
            network = Network(model, precision, kind=kind)
            trainer = FineTuner(network, train, valid, vocabulary.essential, settings, folder, saves)
            started = time.perf_counter()
            trainer.finish()
            seconds = time.perf_counter() - started
            model.float()
    calibrate(model.head[-1], trainer.epochs.logits, np.array(valid["label"]))

    classifier = Classifier(checkpoint, settings.but(precision="auto", pooling="mean", fast=False))
    classifier.history, classifier.seconds = trainer.epochs.history, seconds
    classifier.origin = {
        "encoder": {"name": settings.model, "revision": revision(settings.model)},
        "device": device.type,
        "hardware": device_name(device),
        "processes": trainer.args.world_size,
        "precision": precision,
        "learning_rate": trainer.args.learning_rate,
    }
    del trainer, network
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
