"""The report's page: findings in, one self-contained HTML file out."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from jinja2.utils import htmlsafe_json_dumps

from indotweet import __version__
from indotweet.config import Settings
from indotweet.explanation.terms import MEASURES, cloud_terms
from indotweet.render import glyphs
from indotweet.render.pages import render_page
from indotweet.reporting.charts import bars
from indotweet.reporting.charts.gallery import Gallery
from indotweet.reporting.charts.over_time import draw_over_time
from indotweet.reporting.charts.terms import draw_cloud, draw_scatter, picture_name
from indotweet.reporting.checks import checks
from indotweet.reporting.findings import REST
from indotweet.reporting.questions.timeline import Timeline
from indotweet.reporting.reader import Reader, tinted_words
from indotweet.reporting.statements import Statements
from indotweet.statistics.differences import FEWEST_TWEETS
from indotweet.text.captions import caption

_MOST_PARTS, _MOST_COLUMNS, _TABLE_ROWS, _DOTS, _QUOTES, _LONGEST_QUOTE = 20, 12, 10, 70, 3, 90
_CONCERNS, _MOST_PERIODS = 5, 62


@dataclass
class Bar:
    """Some tweets, and their shares."""

    name: str
    table: pd.DataFrame
    link: str
    detail: str = ""

    @property
    def total(self) -> int:
        return int(self.table["tweets"].sum())


def report_page(gallery: Gallery, settings: Settings) -> str:
    """The page. Every picture is saved in `gallery` on the way."""
    findings, say = gallery.findings, gallery.say
    page, timeline = _Page(gallery, settings), findings.brief.timeline
    bars.draw_shares(gallery)
    if findings.analysis.faithfulness:
        bars.draw_faithfulness(gallery, findings.analysis.faithfulness)
    return render_page(
        "report.html",
        findings=findings,
        settings=settings,
        say=say,
        version=__version__,
        fewest=FEWEST_TWEETS,
        glyphs=glyphs,
        statements=page.statements,
        reader=page.reader,
        checks=checks(findings, say, settings),
        timeline=timeline,
        time=page.time(timeline) if timeline else None,
        topics=(topics := page.parts("topic")),
        concerns=page.concerns(topics),
        groups=page.parts("group"),
        weighted=page.weighted(),
        busiest=page.busiest(),
        classes=[page.words(label) for label in findings.labels],
        # Called at the page's end, once every link has been made.
        data=lambda: htmlsafe_json_dumps(
            page.reader.data() | {"pictures": gallery.saved()}, json.dumps, ensure_ascii=False, separators=(",", ":")
        ),
    )


class _Page:
    """Builds what each section shows."""

    def __init__(self, gallery: Gallery, settings: Settings) -> None:
        self._gallery, self._findings, self._say, self._settings = gallery, gallery.findings, gallery.say, settings
        self.statements = Statements(self._findings, self._say)
        self.reader = Reader(self._findings, self._say, settings.seed)

    def bar(self, name: str, rows: np.ndarray, words: list[str] | None = None, detail: str = "") -> Bar:
        name = caption(name, 80)
        return Bar(name, self._findings.table(rows), self.reader.link(name, rows, words or []), detail)

    def parts(self, kind: str) -> list[Bar]:
        """The first topics or groups, as many as a page has room for, and the rows that are in none."""
        parts, keywords = self._findings.rows.get(kind, {}), self._findings.topics if kind == "topic" else {}
        shown = [name for place, name in enumerate(parts) if place < _MOST_PARTS or name == REST]
        found = [self.bar(self._say.part(kind, name), parts[name], keywords.get(name)) for name in shown]
        return self._drawn(found, f"shares_by_{kind}", f"{kind}_title")

    def concerns(self, topics: list[Bar]) -> list[Bar]:
        """The topics with the most tweets of the class that a reader asks about."""
        label = self._findings.labels.index(self._findings.concern)
        named = topics[: len(topics) - (REST in self._findings.rows.get("topic", {}))]
        most = sorted(named, key=lambda bar: -bar.table["tweets"][label])[:_CONCERNS]
        return [bar for bar in most if bar.table["tweets"][label]]

    def busiest(self) -> list[Bar]:
        found = [self.bar(name, rows) for name, rows in self._findings.busiest.items()]
        return self._drawn(found, "shares_by_account", "accounts_title")

    def weighted(self) -> list[Bar]:
        """The shares by each way of counting, after the plain one."""
        findings, say = self._findings, self._say
        if findings.weights.keys() <= {"texts"}:  # A sentence says that much.
            return []
        found = [Bar(say("weighted_tweets"), findings.shares, "")]
        for kind, weights in findings.weights.items():
            top = say("weighted_top", share=say.percent(weights.max() / weights.sum()))
            detail = say(f"weighted_{kind}_total", n=say.number(weights.sum())) + (
                f"; {top}" if weights.max() > 1 else ""
            )
            found.append(Bar(say(f"weighted_{kind}"), findings.table(weights=weights), "", detail))
        return self._drawn(found, "shares_weighted", "weighted_title")

    def time(self, timeline: Timeline) -> dict[str, Any]:
        findings, say, name = self._findings, self._say, self.statements.side
        risen = [list(words) for words in findings.risen]
        rose = [say("risen", words=", ".join(words)) if words else "" for words in risen]
        peaks = [self.bar(name(peak), peak.rows, risen[n], rose[n]) for n, peak in enumerate(timeline.peaks)]
        event = []
        if sides := self.statements.around_event():
            before, after = sides.items()
            event = [self.bar(*before), self.bar(*after, risen[-1], rose[-1])]

        stretches = timeline.stretches()
        topics = [topic for topic in findings.rows.get("topic", {}) if topic != REST][:_MOST_COLUMNS]
        talk = pd.DataFrame(
            [[np.isin(each.rows, findings.rows["topic"][topic]).mean() for topic in topics] for each in stretches],
            list(map(name, stretches)),
            topics,
        )
        if has_talk := len(talk) > 1 and bool(topics):
            bars.draw_topics_by_period(self._gallery, talk)
        periods = [(start, list(rows.itertuples())) for start, rows in findings.parts["time"].groupby("part")]
        listed = [each for each in periods if len(periods) <= _MOST_PERIODS or each[1][0].total >= FEWEST_TWEETS]
        in_peaks = pd.concat([timeline.steps[peak.rows] for peak in timeline.peaks]) if timeline.bursty else None
        return {
            "charts": draw_over_time(self._gallery, timeline) if len(timeline.periods) > 1 else [],
            "peaks": self._drawn(peaks, "shares_by_peak", "peaks_title"),
            "event": self._drawn(event, "shares_before_and_after", "event_title"),
            "talk": talk if has_talk else None,
            "periods": listed,
            "unlisted": len(periods) - len(listed),
            "bursts": ""
            if in_peaks is None
            else say(
                "time_bursts",
                share=say.percent(len(in_peaks) / len(timeline.dates)),
                days=say.number(in_peaks.nunique()),
                span=say.number((timeline.steps.max() - timeline.steps.min()).days + 1),
            ),
        }

    def words(self, label: str) -> dict[str, Any]:
        """A class's clouds, tables, chart and examples."""
        findings, gallery, table = self._findings, self._gallery, self._findings.counted_terms
        measures, most = MEASURES if findings.explained else ["frequency"], max(self._settings.cloud_terms, _DOTS)
        tops = {measure: cloud_terms(table, label, measure, most) for measure in measures}
        tops = {measure: terms for measure, terms in tops.items() if len(terms)}
        shown = {measure: terms[: self._settings.cloud_terms] for measure, terms in tops.items()}
        links = {
            row.term: self.reader.link(
                glyphs.term_words(row.term),
                findings.term_counts.rows(row.Index),
                findings.term_counts.spellings(row.Index),
                label,
                term=True,
            )
            for terms in tops.values()
            for row in terms.itertuples()
        }
        scatter = None
        if "attribution" in tops:
            dots = pd.concat([terms[:_DOTS].reset_index(drop=True) for terms in tops.values()])
            scatter = draw_scatter(gallery, label, dots.sort_index(kind="stable").drop_duplicates("term"), links)
        return {
            "name": self._say.label(label),
            "color": gallery.colors[label],
            "file": picture_name(gallery, "", label),
            "links": links,
            "tables": {measure: list(terms[:_TABLE_ROWS].itertuples()) for measure, terms in tops.items()},
            "clouds": {measure: draw_cloud(gallery, label, measure, terms, links) for measure, terms in shown.items()},
            "scatter": scatter,
            "examples": self._examples(label, list(next(iter(tops.values())).index)) if tops else [],
        }

    def _examples(self, label: str, terms: list[str]) -> list[tuple[int, list[tuple[str, int]]]]:
        """A different tweet of the class for each of its first terms: its row, and its words with their tints."""
        findings, explained = self._findings, self.reader.explained
        chosen: dict[int, list[tuple[str, int]]] = {}
        for key in terms[:_TABLE_ROWS]:
            held = findings.term_counts.rows(key)
            rows = self.reader.shuffled(held[findings.predicted[held] == findings.labels.index(label)])
            for row in (row for row in rows if row not in chosen and (row in explained or not explained)):
                words = (
                    tinted_words(explained[row]) if explained else [(f" {w}", 0) for w in findings.texts[row].split()]
                )
                if len(words) <= _LONGEST_QUOTE and len(findings.texts[row]) <= 10 * _LONGEST_QUOTE:
                    chosen[row] = words
                    break
        return [(findings.corpus.sheet_row[row], words) for row, words in chosen.items()][:_QUOTES]

    def _drawn(self, shown: list[Bar], name: str, title: str) -> list[Bar]:
        if shown:
            sizes = [f" ({self._say.number(bar.total)})" if bar.link else "" for bar in shown]
            parts = [(glyphs.drawable(bar.name, 36) + size, bar.table) for bar, size in zip(shown, sizes, strict=True)]
            bars.draw_parts(self._gallery, name, self._say(title), parts)
        return shown
