"""A comparison's tables, from each model's probabilities on each split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from indotweet.comparison.folds import Split
from indotweet.statistics.significance import pairs_on_one_split, pairs_over_folds
from indotweet.text.masking import mask_text

METRICS = ["accuracy", "f1_macro", "f1_weighted", "auc", "kappa", "mcc", "precision_macro", "recall_macro"]
JUDGES = 3
"""How many of the best models must agree that a row has another label."""


@dataclass(frozen=True)
class Fit:
    """One model on one split."""

    model: str
    split: Split
    probabilities: np.ndarray
    metrics: dict[str, Any]
    seconds: float
    covered: float | None = None
    training: dict[str, Any] = field(default_factory=dict)


@dataclass
class Comparison:
    """The result of `compare`. Each table is also the CSV file of its name."""

    summary: pd.DataFrame
    """A row for each model, best first."""
    scores: pd.DataFrame
    pvalues: pd.DataFrame
    predictions: pd.DataFrame
    per_class: pd.DataFrame
    confusion: pd.DataFrame
    disputed: pd.DataFrame
    hyperparameters: pd.DataFrame
    epochs: pd.DataFrame
    """Each head's losses and validation scores, by fold and epoch. Empty without heads."""
    curve: pd.DataFrame
    """Score against training size. Empty without `train_sizes`."""
    facts: dict[str, Any] = field(default_factory=dict)
    """How it was run, and the `conclusion` in a sentence. The file is `manifest.json`."""

    def _repr_html_(self) -> str:
        return self.summary.to_html(index=False, float_format="{:.3f}".format, na_rep="")


def score_table(fits: Sequence[Fit]) -> pd.DataFrame:
    """`scores.csv`."""
    table = pd.DataFrame(
        {
            "model": fit.model,
            "fold": fit.split.fold,
            **{metric: fit.metrics[metric] for metric in METRICS},
            "seconds": round(fit.seconds, 3),
            "repeat": fit.split.repeat,
            "train_rows": len(fit.split.train),
            "test_rows": len(fit.split.test),
            "covered": fit.covered,
        }
        for fit in fits
    )
    return table if table["covered"].notna().any() else table.drop(columns="covered")


def pvalue_table(fits: Sequence[Fit], scores: pd.DataFrame, codes: np.ndarray, groups: np.ndarray) -> pd.DataFrame:
    """`pvalues.csv`."""
    if scores["fold"].nunique() > 1:
        return pairs_over_folds(scores, METRICS, scores["test_rows"].mean() / scores["train_rows"].mean())
    test = fits[0].split.test
    return pairs_on_one_split({fit.model: fit.probabilities.argmax(1) == codes[test] for fit in fits}, groups[test])


def pvalue_matrix(pvalues: pd.DataFrame, models: Sequence[str], metric: str, test: str) -> pd.DataFrame:
    """One test's p-values as a symmetric matrix. A single split has them for accuracy alone."""
    pairs = pvalues[pvalues["metric"] == metric] if (pvalues["metric"] == metric).any() else pvalues
    half = pairs.pivot(index="model_a", columns="model_b", values=test).reindex(index=models, columns=models)
    return half.fillna(half.T)


def summary_table(scores: pd.DataFrame, pvalues: pd.DataFrame, metric: str, alpha: float) -> pd.DataFrame:
    """`summary.csv`: each score's mean, standard deviation and best fold, and each model against the best."""
    spread = {"mean": "mean", "std": "std", "best": "max"}
    columns = {f"{name}_{word}": (name, how) for name in METRICS for word, how in spread.items()}
    columns |= {"seconds": ("seconds", "sum")} | ({"covered": ("covered", "mean")} if "covered" in scores else {})
    by_model = scores.groupby("model", sort=False)
    table = by_model.agg(**columns).sort_values(f"{metric}_mean", ascending=False, kind="stable")
    table["best_fold"] = scores.loc[by_model[metric].idxmax()].set_index("model")["fold"]
    table["p_holm_vs_best"] = pvalue_matrix(pvalues, list(table.index), metric, "p_holm").iloc[0]
    table["tied_with_best"] = ~(table["p_holm_vs_best"] < alpha)
    table.insert(0, "rank", np.arange(1, len(table) + 1))
    return table.reset_index()


def curve_table(fits: Sequence[Fit]) -> pd.DataFrame:
    """`curve.csv`: each model's scores at each training size, the full size included."""
    scores = score_table(fits).assign(size=[fit.split.size or np.inf for fit in fits])
    columns = {f"{name}_{how}": (name, how) for name in METRICS for how in ("mean", "std")}
    table = scores.groupby(["model", "size"]).agg(train_rows=("train_rows", "mean"), **columns).reset_index()
    table["train_rows"] = table["train_rows"].round().astype(int)
    return table.drop(columns="size").sort_values(["model", "train_rows"], ignore_index=True)


def epoch_table(fits: Sequence[Fit]) -> pd.DataFrame:
    """`epochs.csv`."""
    return pd.DataFrame(
        {"model": fit.model, "fold": fit.split.fold, **epoch}
        for fit in fits
        for epoch in fit.training.get("history", [])
    )


def per_class_table(fits: Sequence[Fit]) -> pd.DataFrame:
    """`per_class.csv`: means over the folds that hold the label, and its test rows in all."""
    rows = pd.DataFrame(
        {"model": fit.model, "label": label, **values}
        for fit in fits
        for label, values in fit.metrics["per_class"].items()
        if values["support"]
    )
    means = {name: (name, "mean") for name in ("precision", "recall", "f1")}
    by_label = rows.groupby(["model", "label"], sort=False)
    return by_label.agg(**means, f1_std=("f1", "std"), support=("support", "sum")).reset_index()


def prediction_table(fits: Sequence[Fit], rows: pd.DataFrame, labels: Sequence[str]) -> pd.DataFrame:
    """`predictions.csv`. `rows` has each row's `row` and `label`."""
    test = np.concatenate([fit.split.test for fit in fits])
    counts = [len(fit.split.test) for fit in fits]
    probabilities = np.vstack([fit.probabilities for fit in fits])
    return pd.DataFrame(
        {
            "model": np.repeat(np.array([fit.model for fit in fits], dtype=object), counts),
            "fold": np.repeat([fit.split.fold for fit in fits], counts),
            "row": rows["row"].to_numpy()[test],
            "label": rows["label"].to_numpy()[test],
            "predicted": np.array(labels, dtype=object)[probabilities.argmax(1)],
            **{f"prob_{label}": probabilities[:, index].round(6) for index, label in enumerate(labels)},
        }
    )


def confusion_table(fits: Sequence[Fit], labels: Sequence[str]) -> pd.DataFrame:
    """`confusion.csv`: the rows of each label given each prediction, summed over the folds."""
    totals: dict[str, np.ndarray] = {}
    for fit in fits:
        totals[fit.model] = totals.get(fit.model, 0) + np.array(fit.metrics["confusion"])
    cells = pd.MultiIndex.from_product([list(totals), labels, labels], names=["model", "label", "predicted"])
    return pd.Series(np.ravel(list(totals.values())), cells, name="rows").reset_index()


def disputed_table(
    fits: Mapping[str, Sequence[Fit]], rows: pd.DataFrame, labels: Sequence[str], confidence: float
) -> pd.DataFrame:
    """`disputed.csv`: the rows to which the best models in `fits`, which is in rank order, all give one other label.

    The confidence is the median of their probabilities, so one model with timid probabilities cannot veto a row.
    """
    opinions = []
    for judged in list(fits.values())[:JUDGES]:
        total = np.zeros((len(rows), len(labels)))
        for fit in judged:
            total[fit.split.test] += fit.probabilities
        opinions.append(total / np.maximum(total.sum(1, keepdims=True), 1e-12))  # A row never tested stays at zero.
    votes, median = np.argmax(opinions, axis=2), np.median(opinions, axis=0)
    table = rows.assign(suggested=np.array(labels, dtype=object)[votes[0]], confidence=median.max(1).round(4))
    agreed = (votes == votes[0]).all(0) & (table["suggested"] != table["label"]) & (median.max(1) >= confidence)
    table = table[agreed].sort_values("confidence", ascending=False, kind="stable", ignore_index=True)
    table["text"] = table["text"].map(mask_text)
    return table[["row", "label", "suggested", "confidence", "text", "sheet_row"]]
