"""A model from 300 labelled and 2,000 unlabelled tweets, beside the baselines and SetFit on the same 300.

    python benchmarks/claims/few_labels.py ppkm.csv vaccine.csv --model ENCODER

Each corpus's 1,000 test rows are the same for every seed, and decide nothing. SetFit runs if it is installed.
"""

import argparse
import time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.metrics import f1_score

import indotweet
from indotweet.config import resolve
from indotweet.data.duplicates import duplicate_groups
from indotweet.estimators import build


def ours(labelled: pd.DataFrame, unlabelled: list[str], test: list[str], encoder: str, seed: int) -> dict:
    return {"indotweet": indotweet.train(labelled, unlabelled=unlabelled, model=encoder, seed=seed).predict(test)}


def baselines(labelled: pd.DataFrame, unlabelled: list[str], test: list[str], encoder: str, seed: int) -> dict:
    """They need no validation rows, so they learn all 300."""
    texts, settings, found = labelled["text"].tolist(), resolve(model=encoder, seed=seed), {}
    vectors = indotweet.embed(texts + test, model=encoder)
    for name in ("lr", "svc"):
        found[f"tfidf:{name}"] = build(f"tfidf:{name}", settings).fit(texts, labelled["label"]).predict(test)
        frozen = build(f"bert:{name}", settings).classifier.fit(vectors[: len(texts)], labelled["label"])
        found[f"bert:{name}"] = frozen.predict(vectors[len(texts) :])
    return found


def setfit(labelled: pd.DataFrame, unlabelled: list[str], test: list[str], encoder: str, seed: int) -> dict:
    """Its default is every pair of rows, which takes hours here. This is 5 pairs of each kind for each row."""
    from datasets import Dataset
    from setfit import SetFitModel, Trainer, TrainingArguments

    model = SetFitModel.from_pretrained(encoder, head_params={"class_weight": "balanced"})
    with TemporaryDirectory() as folder:
        arguments = TrainingArguments(folder, num_iterations=5, seed=seed, save_strategy="no", report_to="none")
        Trainer(model, arguments, Dataset.from_dict(labelled.to_dict("list"))).train()
    return {"SetFit": list(model.predict(test))}


if __name__ == "__main__":
    methods = {method.__name__: method for method in [ours, baselines, *[setfit] * bool(find_spec("setfit"))]}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--model", required=True)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--methods", nargs="+", choices=methods, default=list(methods))
    options = parser.parse_args()
    for seed in options.seeds:
        for file in options.files:
            rows = indotweet.read(file)[["text", "label"]].dropna()
            rows = rows[~pd.Series(duplicate_groups(rows["text"]), rows.index).duplicated()].sample(
                frac=1, random_state=0
            )
            test, rest = rows[:1000], rows[1000:].sample(frac=1, random_state=seed)
            for method in options.methods:
                wall, cpu = time.perf_counter(), time.process_time()
                given = rest[:300], rest["text"][300:2300].tolist(), test["text"].tolist()
                for name, predicted in methods[method](*given, options.model, seed).items():
                    score = 100 * f1_score(test["label"], predicted, average="macro")
                    seconds = f"{time.perf_counter() - wall:.0f} s, {time.process_time() - cpu:.0f} s of CPU"
                    print(f"| {Path(file).stem} | {seed} | {name} | {score:.1f} | {seconds} |", flush=True)
