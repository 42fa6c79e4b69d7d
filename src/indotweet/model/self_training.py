"""Learning from unlabelled tweets too: three first models guess their labels, and the final one learns the guesses.

A fine-tuned encoder, a frozen one and TF-IDF make different mistakes, so their joint guess beats each one's own.
"""

import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import softmax

from indotweet.config import Settings
from indotweet.data.output.claims import whole_file
from indotweet.model.baseline import Baseline
from indotweet.neural.inference.classifier import Classifier
from indotweet.neural.training.recipe import fine_tune
from indotweet.progress import is_first_process, note

BASELINES = ("tfidf:lr", "bert:lr")
SHARPNESS = 3.0
"""The spread of the guesses' logits. Clear guesses become nearly certain, and close calls stay soft."""

type Rows = tuple[Sequence[str], Sequence[str]]
"""Texts and their labels."""


def self_train(
    train: Rows, valid: Rows, unlabelled: Sequence[str], settings: Settings, work: Path | None
) -> Classifier:
    """`fine_tune`, on the labelled rows and on guesses for the others. Checkpoints of both stages go to `work`."""
    started, stored = time.perf_counter(), work / "guesses.npy" if work else None
    if stored and stored.exists():
        guesses = np.load(stored)
    else:
        note("First, learning the labelled rows alone.")
        first = fine_tune(*train, *valid, settings.but(report_to=[]), work / "first" if work else None)
        opinions = [first.predict_proba(unlabelled)]
        del first
        plain = settings.but(params={}, pooling="mean")
        opinions += [Baseline.fit(name, *train, plain).predict_proba(unlabelled) for name in BASELINES]
        guesses = joint_guess(opinions, np.unique(train[1], return_counts=True)[1] / len(train[1]))
        if stored and is_first_process():
            with whole_file(stored) as path:
                np.save(path, guesses)
    note(f"Now learning them again, with guessed labels for {len(unlabelled):,} more tweets.")
    final = settings.but(epochs=settings.unlabelled_epochs)
    classifier = fine_tune(*train, *valid, final, work, (unlabelled, guesses))
    classifier.seconds = time.perf_counter() - started
    return classifier


def joint_guess(opinions: Sequence[np.ndarray], shares: np.ndarray) -> np.ndarray:
    """Probabilities `(texts, classes)` in which each model has an equal say, and the classes have these `shares`.

    Left alone, the largest class would take the doubtful tweets, and the next model would learn to prefer it more.
    """
    logits = [np.log(probabilities + 1e-6) for probabilities in opinions]
    centred = [one - one.mean(0) - (one - one.mean(0)).mean(1, keepdims=True) for one in logits]
    joint = SHARPNESS * np.mean([one / max(one.std(), 1e-6) for one in centred], axis=0)
    for _ in range(100):
        joint += np.log(shares / softmax(joint, axis=1).mean(0))
    return softmax(joint, axis=1)
