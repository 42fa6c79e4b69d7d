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
from indotweet.explanation.clouds import draw_clouds
from indotweet.explanation.pipeline import readable
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.progress import note
from indotweet.render.style import class_colors
from indotweet.reporting.analysis import SAMPLE, analyse, save_analysis, stored_analysis, stored_name
from indotweet.reporting.breakdowns import by_period, read_topics
from indotweet.reporting.charts import Charts
from indotweet.reporting.findings import Findings, find
from indotweet.reporting.page import report_page
from indotweet.reporting.sheets import report_sheets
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
        """A row a label: `tweets`, the share as `counted`, the corrected `share`, and its `low` and `high` ends."""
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
    topics = read_topics(settings.topics) if settings.topics else {}

    with claim_file(page, settings, Job("report", [source], [workbook.name, figures.name])) as claim:
        model = load(run, **options)
        colors = class_colors(model.labels, settings.colors)
        settings = model.reading(settings)
        everything = read_corpus(source, settings, labels="ignore", dates=True)
        model.misfits(everything.text)
        corpus, settings = readable(model, everything, settings)
        dated = corpus.date is not None and corpus.date.notna().any()
        periods = by_period(corpus.date, settings.period) if dated else ("", {})
        settings = settings if "sample" in settings.model_fields_set else settings.but(sample=SAMPLE)

        copies = duplicate_groups(list(corpus.text))
        stored = stored_name(model, corpus, settings)
        analysis = stored_analysis(page.parent, stored) or analyse(model, corpus, copies, settings)
        skipped = len(everything) - len(corpus)
        findings = find(
            corpus, copies, analysis, model.labels, model.held_out_metrics, periods, topics, skipped, settings
        )
        if missing := [name for name in topics if name not in set(findings.parts["topic"]["part"])]:
            note(f"No tweet holds a keyword of: {', '.join(missing)}.")

        folder = claim.results / figures.name
        folder.mkdir()
        save_analysis(analysis, folder / stored)
        wording = Wording(settings.lang, model.labels)
        clouds = draw_clouds(findings.terms, model.labels, folder, settings)
        charts = Charts(findings, colors, wording, folder)
        html = report_page(findings, clouds, charts, wording, settings)
        (claim.results / page.name).write_text(html, encoding="utf-8")
        write_workbook(report_sheets(findings, wording, settings), claim.results / workbook.name)
    return Report(page, workbook, figures, findings)


def describe(result: Report) -> str:
    """The shares, and where the files are."""
    width = max(map(len, result.findings.labels))
    lines = [
        f"{row.label:<{width}}  {row.share:4.0%}  (95% interval {row.low:.0%} to {row.high:.0%}; "
        f"the model counted {row.counted:.0%})"
        for row in result.shares.itertuples()
    ]
    return "\n".join([*lines, f"Open {result.page}. Tables: {result.workbook}. Figures: {result.figures}."])
