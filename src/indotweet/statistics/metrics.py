"""The scores of a classifier on labelled rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn import metrics


def score(truth: np.ndarray, probabilities: np.ndarray, labels: Sequence[str]) -> dict[str, Any]:
    """The contents of `metrics.json`, from label indices `(rows,)` and probabilities `(rows, labels)`.

    A macro score averages over the labels that occur or are predicted, as scikit-learn's does. AUC is the mean of
    one label against the rest, over the labels that occur. AUC and kappa are None where they are undefined.
    `confusion` has a row for each true label and a column for each predicted one, in the order of `labels`.
    """
    predicted, indices = probabilities.argmax(1), np.arange(len(labels))
    precision, recall, f1, support = metrics.precision_recall_fscore_support(
        truth, predicted, labels=indices, average=None, zero_division=0
    )
    seen = np.union1d(truth, predicted)
    areas = [metrics.roc_auc_score(truth == i, probabilities[:, i]) for i in indices if 0 < support[i] < len(truth)]
    return {
        "accuracy": float(np.mean(truth == predicted)),
        "f1_macro": float(f1[seen].mean()),
        "precision_macro": float(precision[seen].mean()),
        "recall_macro": float(recall[seen].mean()),
        "f1_weighted": float(np.average(f1, weights=support)),
        "kappa": float(metrics.cohen_kappa_score(truth, predicted)) if len(seen) > 1 else None,
        "mcc": float(metrics.matthews_corrcoef(truth, predicted)) if len(seen) > 1 else 0.0,
        "auc": float(np.mean(areas)) if areas else None,
        "per_class": {
            label: {"precision": float(p), "recall": float(r), "f1": float(f), "support": int(n)}
            for label, p, r, f, n in zip(labels, precision, recall, f1, support, strict=True)
        },
        "labels": list(labels),
        "confusion": metrics.confusion_matrix(truth, predicted, labels=indices).tolist(),
    }
