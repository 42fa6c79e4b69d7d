"""A comparison in words, and its table for a terminal, Markdown and LaTeX."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from indotweet.comparison.tables import Comparison
from indotweet.estimators.catalogue import MAJORITY

METRIC_NAMES = {
    "accuracy": "accuracy",
    "f1_macro": "macro F1",
    "f1_weighted": "weighted F1",
    "auc": "AUC",
    "kappa": "kappa",
    "mcc": "MCC",
}


def duration(seconds: float) -> str:
    """A length of time, to about two figures."""
    if seconds < 90:
        return f"{seconds:.{0 if seconds >= 10 else 1}f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def p_text(p: float) -> str:
    """A p-value as papers print it."""
    return "" if pd.isna(p) else "<0.001" if p < 0.001 else f"{p:.3f}"


def one_split(result: Comparison) -> bool:
    """Whether there is a single score for each model, and so no spread."""
    return bool(result.scores["fold"].nunique() == 1)


def design(facts: dict[str, Any]) -> str:
    """How the rows were split."""
    if share := facts["test_share"]:
        kind = f"{100 - share * 100:g}/{share * 100:g} split"
        text = f"one stratified {kind}" if facts["repeats"] == 1 else f"{facts['repeats']} stratified {kind}s"
    else:
        text = f"{facts['folds']} stratified folds" + f", drawn {facts['repeats']} times" * (facts["repeats"] > 1)
    return f"{facts['rows']:,} rows, {text}"


def name_of_test(result: Comparison) -> str:
    """The test that the conclusion rests on."""
    test = "McNemar's test of accuracy" if one_split(result) else "corrected resampled t-test"
    return f"{test}, with Holm's adjustment"


def conclusion(result: Comparison) -> str:
    """Which model is best, and which cannot be told apart from it."""
    metric, best, rest = result.facts["metric"], result.summary.iloc[0], result.summary.iloc[1:]
    tied = rest["model"][rest["tied_with_best"]].tolist()
    sentences = [f"{best['model']} has the highest {METRIC_NAMES[metric]}, {best[f'{metric}_mean']:.3f}."]
    test = f"({name_of_test(result)}, at the {result.facts['alpha']:g} level)"
    if not tied:
        sentences.append(f"It differs from every other model by more than chance {test}.")
    else:
        sentences.append(f"On this data, {_listed(tied)} cannot be told apart from it {test}.")
        if apart := rest["model"][~rest["tied_with_best"]].tolist():
            others = f"Only {apart[0]} differs" if len(apart) == 1 else f"The other {len(apart)} differ"
            sentences.append(f"{others} from it by more than chance.")
    if MAJORITY in (best["model"], *tied):
        sentences.append("So nothing shows that the best model beats always choosing the commonest label.")
    return " ".join(sentences)


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def cells(result: Comparison) -> list[list[str]]:
    """The heading, then a row for each model. Nothing in them comes from the user's data."""
    summary, single = result.summary, one_split(result)
    columns: dict[str, Any] = {"Model": summary["model"]}
    for metric in dict.fromkeys([result.facts["metric"], "accuracy", "f1_macro"]):
        name = METRIC_NAMES[metric][0].upper() + METRIC_NAMES[metric][1:]
        mean, std, best = (summary[f"{metric}_{kind}"].map("{:.3f}".format) for kind in ("mean", "std", "best"))
        columns |= {name: mean} if single else {name: mean + " ± " + std, f"Best {METRIC_NAMES[metric]}": best}
    if "covered" in summary:
        columns["Rows covered"] = summary["covered"].map(lambda share: "" if pd.isna(share) else f"{share:.1%}")
    columns |= {"Time": summary["seconds"].map(duration), "p vs best": summary["p_holm_vs_best"].map(p_text)}
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def caption(result: Comparison) -> str:
    """What the table's numbers are."""
    spread = "" if one_split(result) else " Scores are the mean ± standard deviation, and the best fold."
    return (
        f"{design(result.facts)}.{spread} Bold models cannot be told apart from the best "
        f"({name_of_test(result)}, at the {result.facts['alpha']:g} level)."
    )


def plain_table(result: Comparison) -> str:
    """Aligned columns for a terminal."""
    rows = cells(result)
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() for name, *rest in rows)


def markdown_table(result: Comparison) -> str:
    """`summary.md`."""
    heading, *rows = _emphasised(result, "**{}**".format)
    lines = [heading, ["---", *["--:"] * (len(heading) - 1)], *rows]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{table}\n{caption(result)}\n\n{result.facts['conclusion']}\n"


def latex_table(result: Comparison) -> str:
    """`summary.tex`: a table to `\\input`, which needs no package."""
    heading, *rows = _emphasised(result, "\\textbf{{{}}}".format)
    lines = [
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        f"\\caption{{{caption(result)}}}",
        f"\\begin{{tabular}}{{l{'r' * (len(heading) - 1)}}}",
        r"\hline",
        " & ".join(heading) + r" \\ \hline",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\hline",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join([*lines, ""]).translate({ord("±"): r"$\pm$", ord("<"): "$<$", ord("%"): r"\%", ord("_"): r"\_"})


def _emphasised(result: Comparison, bold: Callable[[str], str]) -> list[list[str]]:
    heading, *rows = cells(result)
    tied = result.summary["tied_with_best"]
    return [heading, *([bold(row[0]), *row[1:]] if top else row for row, top in zip(rows, tied, strict=True))]
