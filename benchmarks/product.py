"""indotweet's side of the speed benchmark. Each function warms up, and returns its seconds and its result."""

from functools import cache
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from peers import DEVICE, clock

import indotweet
from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.explanation.pipeline import attribute
from indotweet.explanation.terms import term_table
from indotweet.neural.encoder.dense import frozen_kind
from indotweet.neural.hardware import DTYPES
from indotweet.neural.inference.classifier import Classifier
from indotweet.neural.training.recipe import fine_tune
from indotweet.neural.training.trainer import _Bar

load = cache(indotweet.load)


def _timed(work: Any, *arguments: Any) -> tuple[float, Any]:
    start = clock()
    result = work(*arguments)
    return clock() - start, result


def train(encoder: str, texts: list[str], labels: list[int]) -> tuple[float, None]:
    """The second of two passes over the rows. Its batches are new ones, since each pass shuffles."""
    times, names = [], list(map(str, labels))
    with (
        patch.object(_Bar, "on_epoch_begin", lambda *_, **__: times.append(clock())),
        patch.object(_Bar, "on_epoch_end", lambda *_, **__: times.append(clock())),
    ):
        fine_tune(texts, names, texts[:8], names[:8], resolve(model=encoder, epochs=2))
    return times[3] - times[2], None


def predict(run: str, texts: list[str]) -> tuple[float, np.ndarray]:
    load(run).predict_proba(texts[:8])
    return _timed(load(run).predict_proba, texts)


def predict_fast(run: str, texts: list[str]) -> tuple[float, np.ndarray]:
    """From loaded weights, with all the set-up that each command repeats: quantising, and fitting the exits."""
    load(run).predict_proba(texts[:8])
    return _timed(Classifier(load(run).neural.checkpoint, resolve(fast=True)).predict_proba, texts)


def embed(run: str, texts: list[str]) -> tuple[float, np.ndarray]:
    load(run).embed(texts[:8])
    return _timed(load(run).embed, texts)


def predict_singly(run: str, texts: list[str]) -> tuple[float, Any]:
    load(run).predict(texts[0])
    return _timed(lambda: [load(run).predict(text) for text in texts])


def explain(run: str, texts: list[str]) -> tuple[float, Any]:
    load(run).explain(texts[0])
    return _timed(lambda: list(load(run).explain(texts)))


def explain_corpus(run: str, texts: list[str]) -> tuple[float, Any]:
    """The attributions. Making their term table is timed too."""
    settings = resolve()
    model, corpus = load(run), read_corpus(texts, settings)

    def work() -> Any:
        model.remembered.clear()
        attributions = [attribution for attribution, _ in attribute(model, corpus, corpus, settings)]
        term_table(attributions, settings)
        return attributions

    return _timed(work)


@cache
def product_limit(width: int, precision: str) -> float:
    """Operations a second of the best routine, on one large product with nothing around it."""
    tokens, dtype = 1024 if DEVICE.type == "cpu" else 32768, DTYPES[precision]
    layer = torch.nn.Linear(width, 4 * width, device=DEVICE).requires_grad_(False)
    x = torch.randn(tokens, width, dtype=dtype, device=DEVICE)
    dense = frozen_kind(DEVICE, dtype)([layer], dtype)
    dense(x)
    seconds = min(_timed(dense, x)[0] for _ in range(30))
    return 8 * tokens * width**2 / seconds
