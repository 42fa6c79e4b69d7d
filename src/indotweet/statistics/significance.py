"""Whether two models' scores differ by more than chance."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

COLUMNS = ["model_a", "model_b", "metric", "p_paired", "p_corrected", "p_holm", "p_wilcoxon", "difference"]


def t_test(differences: np.ndarray, overlap: float = 0.0) -> float:
    """The two-sided paired t-test. With `overlap` = test rows / training rows, it is Nadeau and Bengio's (2003)."""
    if not differences.any():
        return 1.0
    spread = np.sqrt((1 / len(differences) + overlap) * differences.var(ddof=1))
    return float(2 * stats.t.sf(abs(differences.mean()) / spread, len(differences) - 1)) if spread else 0.0


def wilcoxon(differences: np.ndarray) -> float:
    """SciPy's two-sided signed-rank test."""
    nonzero = differences[differences != 0]
    if not len(nonzero):
        return 1.0
    if len(differences) > 13:
        return float(stats.wilcoxon(differences).pvalue)
    # With ties, SciPy tries every pattern of signs too, but Colab's version takes 0.1 s for each of hundreds of pairs.
    ranks = stats.rankdata(abs(nonzero))
    sums = (np.arange(2 ** len(ranks))[:, None] >> np.arange(len(ranks)) & 1) @ ranks
    observed = ranks[nonzero > 0].sum()
    return float(min(1, 2 * min(np.mean(sums <= observed), np.mean(sums >= observed))))


def mcnemar(right_a: np.ndarray, right_b: np.ndarray, groups: np.ndarray) -> float:
    """McNemar's exact test on which rows each model got right. A group of copies has one vote."""
    lead = np.bincount(groups, weights=right_a.astype(int) - right_b)
    wins, losses = int((lead > 0).sum()), int((lead < 0).sum())
    return float(stats.binomtest(wins, wins + losses).pvalue) if wins + losses else 1.0


def holm(pvalues: np.ndarray) -> np.ndarray:
    """Holm's (1979) step-down adjustment for testing many pairs."""
    return multipletests(pvalues, method="holm")[1]


def pairs_over_folds(scores: pd.DataFrame, metrics: Sequence[str], overlap: float) -> pd.DataFrame:
    """`pvalues.csv` from a score for each model and fold. Holm's adjustment is over all pairs, for each metric."""
    rows = []
    for metric in metrics:
        table = scores.pivot(index="fold", columns="model", values=metric)
        for a, b in combinations(scores["model"].unique(), 2):
            d = (table[a] - table[b]).to_numpy()
            rows.append([a, b, metric, t_test(d), t_test(d, overlap), np.nan, wilcoxon(d), d.mean()])
    pairs = pd.DataFrame(rows, columns=COLUMNS)
    return pairs.assign(p_holm=pairs.groupby("metric")["p_corrected"].transform(lambda p: holm(p.to_numpy())))


def pairs_on_one_split(right: dict[str, np.ndarray], groups: np.ndarray) -> pd.DataFrame:
    """`pvalues.csv` where there are no folds to test over: McNemar's test of accuracy, adjusted by Holm."""
    rows = [
        [a, b, "accuracy", right[a].mean() - right[b].mean(), mcnemar(right[a], right[b], groups)]
        for a, b in combinations(right, 2)
    ]
    pairs = pd.DataFrame(rows, columns=["model_a", "model_b", "metric", "difference", "p_mcnemar"])
    return pairs.assign(p_holm=holm(pairs["p_mcnemar"].to_numpy())).reindex(columns=[*COLUMNS, "p_mcnemar"])
