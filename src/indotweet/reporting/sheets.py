"""The report's tables, as the sheets of a workbook. They hold no text that the page masks."""

import pandas as pd

from indotweet.config import Settings
from indotweet.reporting.checks import checks
from indotweet.reporting.findings import Findings
from indotweet.reporting.wording import Wording


def report_sheets(findings: Findings, say: Wording, settings: Settings) -> dict[str, pd.DataFrame]:
    """Each sheet by name, with names and headings in the page's language. Shares run from 0 to 1."""
    tables = {"shares": findings.shares.assign(once=findings.shares_once["share"])}
    for kind, table in findings.parts.items():
        tables[kind] = table.assign(part=[say.part(kind, name) for name in table["part"]]).rename(
            columns={"part": kind}
        )
    tables["terms"] = findings.terms
    if not findings.explained:
        tables["terms"] = findings.terms.drop(columns=["mean_attribution", "rank", "weight"]).sort_values(
            ["label", "frequency"], ascending=[True, False]
        )
    tables["repeated"] = findings.repeated
    rows = [
        (say(f"{check.name}_title"), check.value, say(check.verdict), " ".join(check.sentences))
        for check in checks(findings, say, settings)
    ]
    if falls := findings.analysis.faithfulness:
        rows += [
            (name, say("faithfulness_points", points=say.number(100 * getattr(falls, key), 1)), "", "")
            for key, name in say.texts["removed"].items()
        ]
    tables["checks"] = pd.DataFrame(rows, columns=["check", "value", "verdict", "detail"])
    headings = say.texts["columns"]
    if findings.held_out:
        scores = pd.DataFrame([{"label": label, **findings.held_out["per_class"][label]} for label in findings.labels])
        called = [headings["predicted"].format(label=say.label(label)) for label in findings.labels]
        tables["scores"] = scores.join(pd.DataFrame(findings.held_out["confusion"], columns=called))
    return {
        say.texts["sheets"][name]: _translated(table, say).round(4).rename(columns=headings).reset_index(drop=True)
        for name, table in tables.items()
    }


def _translated(table: pd.DataFrame, say: Wording) -> pd.DataFrame:
    return table.assign(label=table["label"].map(say.label)) if "label" in table else table
