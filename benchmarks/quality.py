"""The slower checks that speed has cost nothing.

python benchmarks/quality.py training tweets.csv --model ENCODER   # F1 beside Trainer with random batches
python benchmarks/quality.py attribution tweets.csv --model RUN    # gaps, and scores beside Captum at 400 steps
python benchmarks/quality.py fast tweets.csv --model RUN           # labels of predict --fast beside the exact ones
"""

import argparse
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import peers
from datasets import Dataset
from sklearn.metrics import f1_score

import indotweet
from indotweet.text.normalize import Normalizer


def training(tweets: pd.DataFrame, encoder: str) -> None:
    """3,000 rows for 2 epochs. The score is on 1,500 others, which choose nothing."""
    tweets = tweets.assign(normalized=tweets["text"].map(Normalizer()), index=tweets["label"].factorize(sort=True)[0])
    train, valid, test = tweets[:3000], tweets[3000:3300], tweets[3300:4800]
    print("| Seed | indotweet | Seconds | Trainer, random batches | Seconds |\n|---|---|---|---|---|")
    for seed in range(3):
        given = {"valid": valid[["text", "label"]], "test": test[["text", "label"]]}
        ours = indotweet.train(train[["text", "label"]], **given, model=encoder, epochs=2, seed=seed).metrics
        with TemporaryDirectory() as folder:
            rows, recipe = (
                (train["normalized"].tolist(), train["index"].tolist()),
                {"num_train_epochs": 2, "seed": seed},
            )
            peer = peers.trainer(encoder, *rows, peers.FASTEST, folder, warmup_steps=0.1, **recipe)
            seconds = peer.train().metrics["train_runtime"]
            encoded = peer.processing_class(test["normalized"].tolist(), truncation=True, max_length=peers.LENGTH)
            predicted = peer.predict(Dataset.from_dict(dict(encoded))).predictions.argmax(1)
        scores = ours["test"]["f1_macro"], f1_score(test["index"], predicted, average="macro")
        print(
            f"| {seed} | {scores[0]:.3f} | {ours['train']['seconds']:.0f} | {scores[1]:.3f} | {seconds:.0f} |",
            flush=True,
        )


def attribution(tweets: pd.DataFrame, run: str) -> None:
    model, texts = indotweet.load(run), tweets["text"][:200].tolist()
    found, tokens = model.explain(texts), model.neural.tokens
    gaps, steps = np.array([x.gap for x in found]), np.mean([x.steps for x in found])
    print(f"{np.mean(gaps <= 0.05):.1%} of 200 gaps within 5%; worst {gaps.max():.1%}; {steps:.1f} steps", flush=True)
    _, references = peers.explain(run, tokens.normalize(texts[:20]), steps=400)
    distances = []
    for ours, (words, owners), (scores, _) in zip(found, tokens.words(texts[:20]), references, strict=False):
        expected = np.bincount(owners, scores, len(words))
        distances.append(abs(ours.scores - expected).sum() / abs(expected).sum())
    print(
        f"Relative L1 from Captum at 400 steps, 20 texts: median {np.median(distances):.1%}, worst {max(distances):.1%}"
    )


def fast(tweets: pd.DataFrame, run: str) -> None:
    texts = tweets["text"][:4000]
    exact, quick = (np.array(indotweet.load(run, fast=fast).predict(texts)) for fast in (False, True))
    print(f"{np.sum(exact != quick)} of {len(texts)} labels differ: {np.mean(exact == quick):.2%} are the same")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (training, attribution, fast)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("check", choices=checks)
    parser.add_argument("file")
    parser.add_argument("--model", required=True)
    options = parser.parse_args()
    shuffled = indotweet.read(options.file).drop_duplicates("text").sample(frac=1, random_state=1, ignore_index=True)
    checks[options.check](shuffled, options.model)
