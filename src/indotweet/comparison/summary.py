"""A comparison in words, and its tables for a terminal, Markdown and LaTeX."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any

import pandas as pd

from indotweet.comparison.tables import Comparison
from indotweet.estimators.catalogue import MAJORITY
from indotweet.render.sentences import Sentences

_LATEX = str.maketrans(
    {"±": r"$\pm$", "−": "$-$", "\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}"}
    | {mark: f"${mark}$" for mark in "<>|"}
    | {mark: f"\\{mark}" for mark in "%_&#${}"}
)


def duration(seconds: float, hours: str = "h", minutes: str = "min", secs: str = "s") -> str:
    """A length of time, to about two figures."""
    if seconds < 90:
        return f"{seconds:.{0 if seconds >= 10 else 1}f} {secs}"
    return f"{seconds / 60:.0f} {minutes}" if seconds < 5400 else f"{seconds / 3600:.1f} {hours}"


class Summary:
    """What is said of a result, in its language. A terminal gets the short names, which `--models` takes."""

    def __init__(self, result: Comparison, spelled_out: bool = True) -> None:
        self.result, self.facts = result, result.facts
        self.say = Sentences(self.facts["lang"], "comparison")
        self.names = dict(zip(result.summary["model"], result.summary["name" if spelled_out else "model"], strict=True))
        self.one_split = bool(result.scores["fold"].nunique() == 1)
        """Whether there is a single score for each model, and so no spread."""
        self.test = self.say("test_mcnemar" if self.one_split else "test_corrected")
        """The test that the conclusion rests on."""
        self._level = self.say("level", test=self.test, alpha=self.say.marked(f"{self.facts['alpha']:g}"))

    def metric(self, key: str, capital: bool = False) -> str:
        name = self.say.texts["metrics"][key]
        return name[0].upper() + name[1:] if capital else name

    def score(self, value: float) -> str:
        return self.say.marked(f"{value:.3f}")

    def time(self, seconds: float) -> str:
        return self.say.marked(duration(seconds, *self.say.texts["time_units"]))

    def design(self) -> str:
        """How the rows were split."""
        say, repeats, share = self.say, self.facts["repeats"], self.facts["test_share"] or 0
        key = ("design_split" if share else "design_folds") + "_repeated" * (repeats > 1)
        parts = say.marked(f"{100 - share * 100:g}/{share * 100:g}")
        return say(key, rows=say.number(self.facts["rows"]), folds=self.facts["folds"], repeats=repeats, parts=parts)

    def conclusion(self) -> str:
        """Which model is best, and which cannot be told apart from it."""
        say, metric, summary = self.say, self.facts["metric"], self.result.summary
        best, rest = summary.iloc[0], summary.iloc[1:]
        tied, apart = ([self.names[one] for one in rest["model"][rest["tied_with_best"] == b]] for b in (True, False))
        top = self.score(best[f"{metric}_mean"])
        sentences = [say("highest", model=self.names[best["model"]], metric=self.metric(metric), score=top)]
        if not tied:
            sentences.append(say("all_differ", level=self._level))
        else:
            listed = say("and", first=", ".join(tied[:-1]), last=tied[-1]) if len(tied) > 1 else tied[0]
            sentences.append(say("tied", models=listed, level=self._level))
            if apart:
                sentences.append(say("one_differs" if len(apart) == 1 else "some_differ", model=apart[0], n=len(apart)))
        if best["model"] == MAJORITY or self.names[MAJORITY] in tied:
            sentences.append(say("no_better"))
        return " ".join(sentences)

    def cells(self) -> list[list[str]]:
        """The heading, then a row for each model."""
        summary, say = self.result.summary, self.say
        columns: dict[str, Any] = {say("model"): summary["model"].map(self.names)}
        for metric in dict.fromkeys([self.facts["metric"], "accuracy", "f1_macro"]):
            mean, std, best = (summary[f"{metric}_{kind}"].map(self.score) for kind in ("mean", "std", "best"))
            columns[self.metric(metric, capital=True)] = mean if self.one_split else mean + " ± " + std
            if not self.one_split:
                columns[say("best", metric=self.metric(metric), Metric=self.metric(metric, capital=True))] = best
        for metric in ("precision_macro", "recall_macro"):
            columns[self.metric(metric, capital=True)] = summary[f"{metric}_mean"].map(self.score)
        if "covered" in summary:
            columns[say("covered")] = summary["covered"].map(lambda x: "" if pd.isna(x) else say.marked(f"{x:.1%}"))
        columns[say("time")] = summary["seconds"].map(self.time)
        columns[say("p_best")] = summary["p_holm_vs_best"].map(
            lambda p: "" if pd.isna(p) else "<" * (p < 0.001) + self.score(max(p, 0.001))
        )
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]

    def caption(self) -> str:
        """What the table's numbers are."""
        spread = [] if self.one_split else [self.say("caption_spread")]
        return " ".join([f"{self.design()}.", *spread, self.say("caption_bold", level=self._level)])

    def hyperparameters(self) -> list[list[str]]:
        """The heading, then each model in rank order with its hyperparameters in one cell."""
        table, parts = self.result.hyperparameters, self.say.texts["parts"]
        rows = [[self.say("model"), self.say("hyperparameters")]]
        for model in filter(MAJORITY.__ne__, self.names):
            own = groupby(table[table["model"] == model].itertuples(), lambda row: row.part)
            said = [parts[part] + ", ".join(f"{row.name}={row.value}" for row in values) for part, values in own]
            rows.append([self.names[model], ". ".join(said)])
        return rows

    def plain_table(self) -> str:
        """Aligned columns for a terminal, with headings on two lines."""
        heading, *rows = self.cells()
        rows = [*map(list, zip(*map(_in_two, heading), strict=True)), *rows]
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join("  ".join([name.ljust(first), *map(str.rjust, rest, widths)]).rstrip() for name, *rest in rows)

    def markdown_files(self) -> dict[str, str]:
        def escaped(text: str) -> str:
            return re.sub(r"[\\|*`\[\]]|<(?!\d)", r"\\\g<0>", text)

        def table(rows: list[list[str]], align: str) -> str:
            lines = [rows[0], ["---", *[align] * (len(rows[0]) - 1)], *rows[1:]]
            return "".join(f"| {' | '.join(line)} |\n" for line in lines)

        ranking = table(self._ranking(escaped, "**{}**"), "--:")
        used = table([list(map(escaped, row)) for row in self.hyperparameters()], "---")
        return {
            "summary.md": f"{ranking}\n{self.caption()}\n\n{escaped(self.conclusion())}\n",
            "hyperparameters.md": f"{used}\n{self.say('hyperparameters_note')}\n",
        }

    def latex_files(self) -> dict[str, str]:
        """Tables to `\\input`, which need no package."""

        def escaped(text: str) -> str:
            return text.translate(_LATEX)

        def table(rows: list[list[str]], columns: str, caption: str) -> str:
            lines = [
                r"\begin{table}",
                r"\centering\scriptsize\setlength{\tabcolsep}{3pt}",
                f"\\caption{{{escaped(caption)}}}",
                f"\\begin{{tabular}}{{{columns}}}",
                r"\hline",
                " & ".join(rows[0]) + r" \\ \hline",
                *(" & ".join(row) + r" \\" for row in rows[1:]),
                r"\hline",
                r"\end{tabular}",
                r"\end{table}",
            ]
            return "\n".join([*lines, ""])

        (first, *heading), *rows = self._ranking(escaped, "\\textbf{{{}}}")
        stacked = [first, *("\\shortstack[r]{{{}\\\\{}}}".format(*_in_two(name)) for name in heading)]
        used = [list(map(escaped, row)) for row in self.hyperparameters()]
        return {
            "summary.tex": table([stacked, *rows], r"p{.2\linewidth}" + "r" * len(heading), self.caption()),
            "hyperparameters.tex": table(used, r"p{.25\linewidth}p{.68\linewidth}", self.say("hyperparameters_note")),
        }

    def _ranking(self, escaped: Callable[[str], str], bold: str) -> list[list[str]]:
        heading, *rows = (list(map(escaped, row)) for row in self.cells())
        tied = self.result.summary["tied_with_best"]
        return [
            heading,
            *([bold.format(row[0]), *row[1:]] if top else row for row, top in zip(rows, tied, strict=True)),
        ]


def _in_two(heading: str) -> tuple[str, str]:
    """A heading as two lines that are as even as its words allow."""
    words = heading.split()
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words))]
    return min(cuts, key=lambda lines: max(map(len, lines)))
