"""The report's tables, as the sheets of a workbook. They hold no text that the page masks."""

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.reporting.checks import checks
from indotweet.reporting.findings import REST, Findings
from indotweet.reporting.questions.changes import LEVEL
from indotweet.reporting.questions.timeline import Timeline
from indotweet.reporting.statements import Statements
from indotweet.reporting.wording import Wording

type Tables = dict[str, pd.DataFrame]

_ESTIMATES = ["share", "low", "high", "checked"]


def report_sheets(findings: Findings, say: Wording, settings: Settings) -> Tables:
    """Each sheet by name, with names and headings in the page's language. Shares run from 0 to 1."""
    statements, timeline = Statements(findings, say), findings.brief.timeline
    tables = {"shares": findings.shares, "findings": _findings(findings, statements, say)}
    for kind, table in findings.parts.items():
        tables[kind] = table.rename(columns={"part": kind})
        tables[kind][kind] = [say.part(kind, name) for name in table["part"]]
    if findings.topics:
        keywords = [(name, ", ".join(words)) for name, words in findings.topics.items()]
        tables["keywords"] = pd.DataFrame(keywords, columns=["topic", "keywords"])
    if timeline:
        tables |= _over_time(findings, timeline, statements, say)
    tables["differences"] = _differences(findings, statements, say)
    tables |= _voices(findings, say)
    tables["terms"] = findings.counted_terms
    tables["repeated"] = findings.repeated
    tables |= _trust(findings, say, settings)
    return {say.texts["sheets"][name]: _finished(table, findings, say) for name, table in tables.items()}


def _finished(table: pd.DataFrame, findings: Findings, say: Wording) -> pd.DataFrame:
    if "counted" in table:
        # A count must not stand in the column of estimates, where it would be quoted as one.
        table = table.assign(share=table["share"].where(table["low"].notna()))
        table = table if findings.checked else table.drop(columns=_ESTIMATES)
    table = table.assign(label=table["label"].map(say.label)) if "label" in table else table
    return (
        table.round(dict.fromkeys(table.select_dtypes(float), 4))
        .rename(columns=say.texts["columns"])
        .reset_index(drop=True)
    )


def _findings(findings: Findings, statements: Statements, say: Wording) -> pd.DataFrame:
    """The page's sentences, so that the workbook can be sent without it."""
    verdict = say("quote_yes" if findings.quotable else "quote_no")
    lines = [statements.lead, f"{verdict}. {statements.quoting}"]
    lines += [say("foreign")] * bool(findings.brief.misfits.language) + [say("findings_basis")]
    for each in [
        *statements.events,
        *statements.changes,
        *statements.campaigns,
        *statements.groups,
        *statements.topics,
    ]:
        lines.append(f"{each.text} {statements.check(each)}".strip())
    asked = [*findings.parts, *["event"] * bool(statements.around_event())]
    return pd.DataFrame({"finding": [*lines, *filter(None, map(statements.none, asked))]})


def _over_time(findings: Findings, timeline: Timeline, statements: Statements, say: Wording) -> Tables:
    tables, sides = {}, {statements.side(peak): peak.rows for peak in timeline.peaks}
    if sides:
        tables["peaks"] = findings.by_part(sides).rename(columns={"part": "when"})
    if parts := statements.around_event():
        tables["event"] = findings.by_part(parts).rename(columns={"part": "when"})
        sides |= dict([*parts.items()][1:])
    risen = [
        (side, word, len(rows))
        for side, words in zip(sides, findings.risen, strict=True)
        for word, rows in words.items()
    ]
    if risen:
        tables["risen"] = pd.DataFrame(risen, columns=["when", "term", "tweets"])
    if topics := {name: rows for name, rows in findings.rows.get("topic", {}).items() if name != REST}:
        period = np.full(findings.total, -1)
        for number, rows in enumerate(timeline.periods.values()):
            period[rows] = number
        names, classes = list(timeline.periods), len(findings.labels)
        called = [say.texts["columns"]["predicted"].format(label=say.label(label)) for label in findings.labels]
        cells = []
        for topic, rows in topics.items():
            rows = rows[period[rows] >= 0]
            counts = np.bincount(period[rows] * classes + findings.predicted[rows], minlength=len(names) * classes)
            for name, each in zip(names, counts.reshape(-1, classes), strict=True):
                cells += [(name, topic, each.sum(), each.sum() / len(timeline.periods[name]), *each)] * bool(each.any())
        tables["topics_by_period"] = pd.DataFrame(cells, columns=["time", "topic", "tweets", "of_period", *called])
    return tables


def _differences(findings: Findings, statements: Statements, say: Wording) -> pd.DataFrame:
    rows = [
        {
            "kind": say.texts["kinds"][each.kind],
            "side": statements.side(each.side),
            "topic": each.topic or "",
            "label": each.label or say("talk"),
            "inside": each.inside,
            "outside": each.outside,
            "tweets": int(each.is_inside.sum()),
            "p": min(each.p * 0.05 / LEVEL, 1),
            "verdict": say(
                "verdict_real" if each.real else "verdict_swing" if each.p_tweets < LEVEL else "verdict_none"
            ),
        }
        for each in sorted(findings.differences, key=lambda each: each.p)
    ]
    return pd.DataFrame(rows, columns=["kind", "side", "topic", "label", "inside", "outside", "tweets", "p", "verdict"])


def _voices(findings: Findings, say: Wording) -> Tables:
    tables = {}
    if findings.weights:
        weighted = {say(f"weighted_{kind}"): findings.table(weights=each) for kind, each in findings.weights.items()}
        tables["weighted"] = pd.concat(weighted, names=["counting"]).reset_index(level=0).drop(columns="tweets")
    if findings.busiest:
        tables["accounts"] = findings.by_part(findings.busiest).rename(columns={"part": "account"})
    if findings.campaigns and (timeline := findings.brief.timeline):
        rows = [
            (number, findings.corpus.sheet_row[row], timeline.dates[row], findings.labels[findings.predicted[row]], row)
            for number, campaign in enumerate(findings.campaigns, 1)
            for row in campaign.rows
        ]
        table = pd.DataFrame(rows, columns=["burst", "row", "when", "label", "text"])
        tables["campaigns"] = table.assign(text=[findings.texts[row][:1000] for row in table["text"]])
    return tables


def _trust(findings: Findings, say: Wording, settings: Settings) -> Tables:
    rows = [
        (say(f"{check.name}_title"), check.value, say(check.verdict), " ".join(check.sentences))
        for check in checks(findings, say, settings)
    ]
    if falls := findings.analysis.faithfulness:
        rows += [
            (name, say("faithfulness_points", points=say.number(100 * getattr(falls, key), 1)), "", "")
            for key, name in say.texts["removed"].items()
        ]
    tables = {"checks": pd.DataFrame(rows, columns=["check", "value", "verdict", "detail"])}
    if findings.held_out:
        scores = pd.DataFrame([{"label": label, **findings.held_out["per_class"][label]} for label in findings.labels])
        called = [say.texts["columns"]["predicted"].format(label=say.label(label)) for label in findings.labels]
        confusion = np.array(findings.held_out["confusion"])[np.ix_(findings.order, findings.order)]
        tables["scores"] = scores.join(pd.DataFrame(confusion, columns=called))
    return tables
