"""The report's page: findings in, one self-contained HTML file out."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import pandas as pd

from indotweet import __version__
from indotweet.config import Settings
from indotweet.explanation.examples import TermId, Tweet, covering, holders
from indotweet.explanation.terms import MEASURES, cloud_terms, term_finder, terms_by_prominence
from indotweet.render.clouds import Cloud
from indotweet.render.pages import render_page
from indotweet.render.tinted import tints
from indotweet.reporting.charts import FEWEST_TWEETS, Charts, shown_parts
from indotweet.reporting.checks import checks
from indotweet.reporting.findings import Findings
from indotweet.reporting.wording import Wording

_TABLE_ROWS, _QUOTES, _TWEETS_A_TERM = 10, 4, 10
# These three keep the page small enough to send by e-mail, however large the corpus.
_MOST_TERMS, _MOST_WORDS, _LONGEST_TWEET = 6000, 90_000, 90


@dataclass
class Quote:
    """A tweet as the page shows it, or of a long text, the stretch around a term."""

    tweet: Tweet
    start: int

    @property
    def words(self) -> list[tuple[str, bool, int]]:
        """Each word, whether a space comes before it, and its tint from -4 to 4."""
        stretch = slice(self.start, self.start + _LONGEST_TWEET)
        levels = [round(tint / 25) for tint in tints(self.tweet.scores)[stretch]]
        words = [word if len(word) <= 120 else word[:120] + "…" for word in self.tweet.words[stretch]]
        return list(zip(words, self.tweet.spaces[stretch], levels, strict=True))

    @property
    def cut(self) -> bool:
        return self.start + _LONGEST_TWEET < len(self.tweet.words)


class TermIndex:
    """The terms that a reader can click or search for, and the tweets that each one shows."""

    def __init__(self, findings: Findings, say: Wording, settings: Settings) -> None:
        tweets = findings.analysis.tweets
        held = holders(tweets, term_finder(settings))
        terms = terms_by_prominence(findings.terms, len(findings.terms))[:_MOST_TERMS]
        # A long text is quoted in half-overlapping stretches, so that any of its terms has one to show it.
        numbers: dict[tuple[int, int], int] = {}
        uses = [
            {
                numbers.setdefault((position, _start(tweets[position], places)), len(numbers)): places
                for position, places in list(held[term].items())[:_TWEETS_A_TERM]
            }
            for term in terms
        ]
        quotes = [Quote(tweets[position], start) for position, start in numbers]
        in_clouds = len(terms_by_prominence(findings.terms, settings.cloud_terms))
        order = covering(uses, covering(uses[:in_clouds], [], 3, len(quotes)), _TWEETS_A_TERM, len(quotes))
        lengths = accumulate(min(len(quotes[number].tweet.words), _LONGEST_TWEET) + 4 for number in order)
        kept = {number: place for place, (number, n) in enumerate(zip(order, lengths, strict=True)) if n <= _MOST_WORDS}

        self.quotes = [quotes[number] for number in kept]
        self.entries: list[dict[str, Any]] = []
        self.numbers: dict[TermId, int] = {}
        rows = {(row.label, row.Index): row for row in findings.terms.itertuples()}
        for term, found in zip(terms, uses, strict=True):
            row = rows[term]
            shown = [[kept[n], *(at - quotes[n].start for at in places)] for n, places in found.items() if n in kept]
            if shown:
                self.numbers[term] = len(self.entries)
                self.entries.append(
                    {
                        "term": say.term(row.term),
                        "key": term[1] * (term[1] != row.term),
                        "label": findings.labels.index(row.label),
                        "tweets": say.number(row.tweets),
                        "pull": say.number(row.mean_attribution, 2) * findings.explained,
                        "quotes": shown,
                    }
                )

    def links(self, terms: pd.DataFrame) -> dict[str, str]:
        """The link of each of these terms of one class, as it is written."""
        found = ((row.term, self.numbers.get((row.label, row.Index))) for row in terms.itertuples())
        return {term: f"#term-{number}" for term, number in found if number is not None}

    def examples(self, terms: pd.DataFrame) -> list[tuple[Quote, list[int]]]:
        """A different tweet for each of the first terms, with the places of the term's words."""
        chosen: dict[int, list[int]] = {}
        for term in zip(terms["label"], terms.index, strict=True):
            quotes = self.entries[self.numbers[term]]["quotes"] if term in self.numbers else []
            fresh = [(number, places) for number, *places in quotes if number not in chosen]
            chosen.update(fresh[:1])
        return [(self.quotes[number], places) for number, places in chosen.items()][:_QUOTES]


def _start(tweet: Tweet, places: tuple[int, ...]) -> int:
    half = _LONGEST_TWEET // 2
    return 0 if len(tweet.words) <= _LONGEST_TWEET else max(places[0] - half // 2, 0) // half * half


def report_page(
    findings: Findings, clouds: Mapping[tuple[str, str], Cloud], charts: Charts, say: Wording, settings: Settings
) -> str:
    """The page. `charts` saves every figure on the way."""
    charts.save_bars()
    index = TermIndex(findings, say, settings)
    classes = []
    for number, label in enumerate(findings.labels):
        links = index.links(findings.terms[findings.terms["label"] == label])
        measures = [measure for measure in MEASURES if (label, measure) in clouds]
        tops = {measure: cloud_terms(findings.terms, label, measure, _TABLE_ROWS) for measure in measures}
        strongest = tops["attribution"]["term"] if "attribution" in tops else []
        classes.append(
            {
                "number": number,
                "name": say.label(label),
                "color": charts.colors[label],
                "links": links,
                # Words before emoji, since they say more to a reader who sees only the summary.
                "headline": sorted(strongest, key=lambda term: term.startswith(":"))[:4],
                "tables": {measure: list(top.itertuples()) for measure, top in tops.items()},
                "clouds": {measure: clouds[label, measure].svg(links, say(measure)) for measure in measures},
                "scatter": charts.scatter(label, links) if "attribution" in measures else None,
                "examples": index.examples(tops[measures[0]]) if measures else [],
            }
        )
    periods = _grouped(findings.parts["time"]) if "time" in findings.parts else []
    return render_page(
        "report.html",
        findings=findings,
        settings=settings,
        say=say,
        version=__version__,
        shares=list(findings.shares.itertuples()),
        classes=classes,
        periods=periods,
        timelines=[charts.timeline(narrow) for narrow in (False, True)] if len(periods) > 1 else [],
        parts={kind: _grouped(shown_parts(table)) for kind, table in findings.parts.items() if kind != "time"},
        fewest=FEWEST_TWEETS,
        checks=checks(findings, say, settings),
        index=index,
    )


def _grouped(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [
        {"name": name, "total": int(rows["total"].iloc[0]), "shares": list(rows.itertuples())}
        for name, rows in table.groupby("part", sort=False)
    ]
