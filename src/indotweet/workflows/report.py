"""`indotweet report`: one page that says what people feel, about what, and why."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.output.claims import Job, claim_file
from indotweet.data.output.tables import write_workbook
from indotweet.errors import UserError
from indotweet.explanation.pipeline import readable
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.progress import note
from indotweet.render.style import class_colors
from indotweet.reporting.analysis import SAMPLE, analyse, save_analysis, stored_analysis, stored_name
from indotweet.reporting.brief import read_brief
from indotweet.reporting.charts.gallery import Gallery
from indotweet.reporting.checked import check
from indotweet.reporting.findings import Findings
from indotweet.reporting.page import report_page
from indotweet.reporting.sheets import report_sheets
from indotweet.reporting.statements import Statements
from indotweet.reporting.wording import Wording


@dataclass(repr=False)
class Report:
    """Where a report was written, and what it found."""

    page: Path
    workbook: Path
    figures: Path
    findings: Findings

    @property
    def shares(self) -> pd.DataFrame:
        """A row a label: `tweets` and `counted` by the model, the estimated `share`, and its `low` and `high` ends.

        Without checked rows, `share` is `counted` and the ends are empty.
        """
        return self.findings.shares

    def __repr__(self) -> str:
        return describe(self)


def report(run: str | Path | Model, source: Any, out: str | Path = "report.html", **options: Any) -> Report:
    """Write the page `out`, its tables as a workbook of the same name, and its figures in a `_files` folder."""
    settings, page = resolve(**options), Path(out).expanduser()
    if page.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--out should be a page, such as report.html, but got {page}. End its name with .html.")
    if settings.target is not None:
        raise UserError("A report explains each tweet's own class. Drop --target, or use `indotweet explain`.")
    workbook, figures = page.with_suffix(".xlsx"), page.with_name(f"{page.stem}_files")

    with claim_file(page, settings, Job("report", [source], [workbook.name, figures.name])) as claim:
        model = load(run, **options)
        colors = class_colors(model.labels, settings.colors)
        settings = model.reading(settings)
        everything = read_corpus(source, settings, labels="ignore", dates=True)
        misfits = model.misfits(everything.text)
        corpus, settings = readable(model, everything, settings)
        brief = read_brief(corpus, everything, model.labels, misfits, settings)
        settings = settings if "sample" in settings.model_fields_set else settings.but(sample=SAMPLE)

        copies = duplicate_groups(list(corpus.text))
        stored = stored_name(model, corpus, settings)
        analysis = stored_analysis(page.parent, stored) or analyse(model, corpus, copies, settings)
        answers = brief.answers
        checked = check(answers, corpus, model, analysis.probabilities, copies, settings) if answers else None
        findings = Findings(corpus, copies, model, analysis, checked, brief, settings)
        if missing := [name for name in brief.topics if name not in findings.rows.get("topic", {})]:
            note(f"No tweet holds a keyword of: {', '.join(missing)}.")

        folder = claim.results / figures.name
        folder.mkdir()
        save_analysis(analysis, folder / stored)
        wording = Wording(settings.lang, model.labels)
        html = report_page(Gallery(findings, colors, wording, folder), settings)
        (claim.results / page.name).write_text(html, encoding="utf-8")
        write_workbook(report_sheets(findings, wording, settings), claim.results / workbook.name)
    return Report(page, workbook, figures, findings)


def describe(result: Report) -> str:
    """The shares, whether they may be quoted, the leading findings, and where the files are."""
    findings, say = result.findings, Wording("en")
    statements, width = Statements(findings, say), max(map(len, findings.labels))
    lines = [
        f"{row.label:<{width}}  {say.share(row):>4}  "
        + (
            f"(95% range {say.interval(row.low, row.high)}; the model counted {say.percent(row.counted)})"
            if findings.quotable
            else f"(the model's count: {row.tweets:,} tweets)"
        )
        for row in result.shares.itertuples()
    ]
    lines += [say("foreign")] * bool(findings.brief.misfits.language) + [statements.quoting]
    if statements.leading:
        lines += [say("findings_basis"), *(f"- {each.text}" for each in statements.leading)]
    return "\n".join([*lines, f"Open {result.page}. Tables: {result.workbook}. Figures: {result.figures}."])
