"""indotweet's default training beside the usual recipe, on a test file that neither sees.

    python benchmarks/recipe.py train.csv --valid valid.csv --test test.csv --model ENCODER
    python benchmarks/recipe.py tweets.csv --model ENCODER       # 70% to train, 10% to validate, 20% to test

The usual recipe is the library's own classifier at 5e-5, with random batches of 32, 3 epochs and 10% warm-up. To take
minutes rather than hours it runs on indotweet's forward pass, with exact gradients, and it too keeps its best epoch.
The stock Trainer's time for it is scaled by rows from a few timed steps.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import peers
import torch
from sklearn.metrics import f1_score
from transformers import AutoModelForSequenceClassification, set_seed

import indotweet
from indotweet.config import resolve
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.splits import hold_out
from indotweet.neural.encoder.dense import Dense
from indotweet.neural.encoder.network import Network
from indotweet.neural.loading import load_encoder
from indotweet.neural.training.trainer import FineTuner
from indotweet.neural.training.vocabulary import Vocabulary

TIMED_STEPS = 8


def usual(splits: list[pd.DataFrame], encoder: str, seed: int) -> float:
    settings = resolve(
        model=encoder,
        seed=seed,
        epochs=3,
        learning_rate=5e-5,
        warmup=0.1,
        token_dropout=0,
        adversarial=0,
        epoch_margin=0,
    )
    tokens, labels = load_encoder(settings).tokens, sorted(set(splits[0]["label"]))
    set_seed(seed)
    model = AutoModelForSequenceClassification.from_pretrained(encoder, num_labels=len(labels)).to(peers.DEVICE)
    model.classifier = torch.nn.Sequential(model.dropout, model.classifier)
    vocabulary = Vocabulary(tokens, *(rows["text"].tolist() for rows in splits))
    train, valid, test = (
        {"ids": ids, "label": list(map(labels.index, rows["label"]))}
        for ids, rows in zip(vocabulary.sequences, splits, strict=True)
    )
    with vocabulary.in_use(model), TemporaryDirectory() as folder:
        network = Network(model, peers.FASTEST, kind=Dense)
        FineTuner(network, train, valid, vocabulary.essential, settings, Path(folder), saves=False).finish()
        return f1_score(test["label"], network.eval().run(test["ids"]).argmax(1), average="macro")


def stock_seconds(train: pd.DataFrame, encoder: str) -> float:
    rows = train.sample(TIMED_STEPS * peers.BATCH, random_state=0)
    texts = load_encoder(resolve(model=encoder)).tokens.normalize(rows["text"].tolist())
    return 3 * len(train) / len(rows) * peers.train(encoder, texts, rows["label"].factorize()[0].tolist(), "fp32")[0]


def split(rows: pd.DataFrame, share: float) -> list[pd.DataFrame]:
    return [rows.iloc[part] for part in hold_out(rows["label"].to_numpy(), duplicate_groups(rows["text"]), share, 0)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--valid")
    parser.add_argument("--test")
    parser.add_argument("--model", required=True, help="an encoder of the BERT family")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    options = parser.parse_args()
    train = indotweet.read(options.file)
    train, test = (train, indotweet.read(options.test)) if options.test else split(train, 0.2)
    train, valid = (train, indotweet.read(options.valid)) if options.valid else split(train, 0.125)
    print(f"{len(train):,} training rows; the stock Trainer would take {stock_seconds(train, options.model):.0f} s\n")
    print("| Seed | indotweet | Seconds | Usual recipe |\n|---|---|---|---|")
    for seed in options.seeds:
        ours = indotweet.train(train, valid=valid, test=test, model=options.model, seed=seed).metrics
        theirs = usual([train, valid, test], options.model, seed)
        print(
            f"| {seed} | {ours['test']['f1_macro']:.4f} | {ours['train']['seconds']:.0f} | {theirs:.4f} |", flush=True
        )


if __name__ == "__main__":
    main()
