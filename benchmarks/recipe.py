"""indotweet's default training and its quick setting beside the usual recipe, on test rows that decide nothing.

    python benchmarks/recipe.py train.csv --valid valid.csv --test test.csv --model ENCODER
    python benchmarks/recipe.py tweets.csv --model ENCODER       # 70% to train, 10% to validate, 20% to test

The usual recipe is `Trainer` with the library's own classifier: 5e-5, random batches of 32, 3 epochs, 10% warm-up,
fused AdamW and the fastest precision. It gets the same normalised texts. Seconds are those of each training loop, and
indotweet's include its validation.

A CPU without bf16 takes most of an hour over each such run. `--stand-in` follows the same recipe in half that time, on
indotweet's forward pass with exact gradients, so its scores stand for the usual recipe's and its seconds do not.
"""

import argparse
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import pandas as pd
import peers
import torch
from datasets import Dataset
from sklearn.metrics import f1_score

import indotweet
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.splits import hold_out
from indotweet.neural.hardware import device_name
from indotweet.neural.training import recipe
from indotweet.text.normalize import Normalizer

QUICK = {"epochs": 2}
STAND_IN = {"epochs": 3, "exact_gradients": True, "class_weight": "none", "token_dropout": 0, "epoch_margin": 1000}
STAND_IN |= {"pooling": "cls", "head_width": 768, "activation": "tanh", "head_rate": 1}
"""The last epoch is kept. With `stand_in`'s dropout, the head is that of the library's RoBERTa-base and XLM-R."""


def usual(train: pd.DataFrame, test: pd.DataFrame, encoder: str, seed: int) -> tuple[float, float]:
    codes, labels = train["label"].factorize(sort=True)
    texts, test_texts = (rows["text"].map(Normalizer()).tolist() for rows in (train, test))
    with TemporaryDirectory() as folder:
        settings = {"num_train_epochs": 3, "warmup_steps": 0.1, "seed": seed}
        trainer = peers.trainer(encoder, texts, codes.tolist(), peers.FASTEST, folder, **settings)
        seconds = trainer.train().metrics["train_runtime"]
        encoded = trainer.processing_class(test_texts, truncation=True, max_length=peers.LENGTH)
        predicted = labels[trainer.predict(Dataset.from_dict(dict(encoded))).predictions.argmax(1)]
    return 100 * f1_score(test["label"], predicted, average="macro"), seconds


def ours(train: pd.DataFrame, valid: pd.DataFrame, test: pd.DataFrame, **options: object) -> tuple[float, float]:
    """Scored on every test row, as the peer is. `train --test` would leave out copies of training rows."""
    model = indotweet.train(train, valid=valid, **options)
    predicted = model.neural.predict_proba(test["text"].tolist()).argmax(1)
    score = f1_score(test["label"], [model.labels[code] for code in predicted], average="macro")
    return 100 * score, model.metrics["train"]["seconds"]


def stand_in(run: Callable[..., tuple[float, float]]) -> tuple[float, float]:
    with_head = recipe._with_head

    def with_dropout(*arguments: Any) -> Any:
        checkpoint = with_head(*arguments)
        checkpoint.model.head[0] = torch.nn.Dropout(0.1)
        return checkpoint

    with patch.object(recipe, "_with_head", with_dropout):
        return run(**STAND_IN)


def split(rows: pd.DataFrame, share: float) -> list[pd.DataFrame]:
    return [rows.iloc[part] for part in hold_out(rows["label"].to_numpy(), duplicate_groups(rows["text"]), share, 0)]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--valid")
    parser.add_argument("--test")
    parser.add_argument("--model", required=True)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--stand-in", action="store_true")
    options = parser.parse_args(arguments)
    train = indotweet.read(options.file)
    train, test = (train, indotweet.read(options.test)) if options.test else split(train, 0.2)
    train, valid = (train, indotweet.read(options.valid)) if options.valid else split(train, 0.125)
    print(f"{device_name(peers.DEVICE)}; {len(train):,} training rows\n")
    print("| Seed | Default | Quick | Usual recipe |\n|---|---|---|---|")
    for seed in options.seeds:
        run = partial(ours, train, valid, test, model=options.model, seed=seed)
        results = [
            run(),
            run(**QUICK),
            stand_in(run) if options.stand_in else usual(train, test, options.model, seed),
        ]
        print(f"| {seed} |", *(f"{score:.1f} in {seconds:.1f} s |" for score, seconds in results), flush=True)


if __name__ == "__main__":
    main()
