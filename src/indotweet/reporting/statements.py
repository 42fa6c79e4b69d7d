"""A report's findings in words: what is more than chance, what is not, and which few lead the page."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from indotweet.reporting.breakdowns import Parts
from indotweet.reporting.findings import Findings
from indotweet.reporting.questions.campaigns import Campaign
from indotweet.reporting.questions.changes import LEVEL, Difference
from indotweet.reporting.questions.timeline import Stretch
from indotweet.reporting.wording import Wording
from indotweet.text.captions import caption

_LEADING = 3
_NOTABLE = 0.05
"""In a large file, a smaller difference than this may be real, but it does not lead the page."""


@dataclass
class Statement:
    """One finding, and the tweets behind it."""

    kind: str
    """A `Difference`'s kind, or `peak` or `campaign`."""
    text: str
    rows: np.ndarray
    words: list[str] = field(default_factory=list)
    """Those to look for in its tweets."""
    difference: Difference | None = None


class Statements:
    """Each list has only findings that are more than chance, strongest first."""

    def __init__(self, findings: Findings, say: Wording) -> None:
        self._findings, self._say, self._timeline = findings, say, findings.brief.timeline
        self.events, self.shifts = self._of("event"), self._of("shift")
        self.groups, self.topics = self._of("group"), self._of("topic")
        # A lasting shift makes each period on either side stand out, which would say the same many times.
        shifted = {_series(each.difference) for each in self.shifts}
        self.stretches = [each for each in self._of("stretch") if _series(each.difference) not in shifted]
        self.campaigns = [self._campaign(campaign) for campaign in findings.campaigns or []]

    @property
    def lead(self) -> str:
        """The largest share, as what it is: an estimate with its range, or the model's count."""
        say, (first, second, *_) = self._say, [*self._findings.shares.nlargest(2, "share").itertuples()] * 2
        values = {"share": say.share(first), "label": say.label(first.label)}
        if not self._findings.quotable:
            return say("lead_counted", **values)
        key = "lead_checked" if first.low > second.high else "lead_close"
        return say(key, range=say.interval(first.low, first.high), **values)

    @property
    def quoting(self) -> str:
        """Why the shares may be quoted, or how to get some that may."""
        say, checked = self._say, self._findings.checked
        if not checked:
            return say("quote_none")
        if not self._findings.quotable:
            return say("quote_few", n=say.number(self._findings.shares["checked"].iloc[0]))
        unknown = np.mean(checked.truth < 0)
        return " ".join(
            [say("quote_checked", n=say.number(checked.answered))]
            + [say("quote_unknown", share=say.percent(unknown))] * bool(unknown)
        )

    @cached_property
    def voices(self) -> str:
        """The largest share with one vote an account, or else each text once. Empty unless that moves it much."""
        findings, place = self._findings, self._findings.shares["share"].argmax()
        for kind in (kind for kind in ("accounts", "texts") if kind in findings.weights):
            row = findings.table(weights=findings.weights[kind]).iloc[place]
            if abs(row["counted"] - findings.shares["counted"][place]) >= _NOTABLE:
                say, key = self._say, "voices_checked" if row["low"] >= 0 else "voices_counted"
                return say(key, way=say(f"voices_{kind}"), label=say.label(row["label"]), share=say.ranged(row))
        return ""

    @cached_property
    def changes(self) -> list[Statement]:
        """The findings over time, with one of each sort before a second of any."""
        tone = [each for each in self.stretches if _series(each.difference) == (None, False)]
        extremes = [each for each in tone if each.difference and each.difference.label == self._findings.concern]
        extremes.sort(key=lambda each: -each.difference.inside if each.difference else 0)
        by_topic = [each for each in self.stretches if each.difference and each.difference.topic]
        talk = [each for each in by_topic if _series(each.difference)[1]]
        lows = [each for each in extremes if each.difference and each.difference.inside < each.difference.outside]
        first = [*self.shifts[:2], *extremes[:1], *talk[:2], *lows[-1:], *self.shifts, *self.stretches]
        return list({id(each): each for each in first}.values())

    @cached_property
    def leading(self) -> list[Statement]:
        """The findings of the first screen. How topics differ is left out: it is a given, and no news."""
        asked = {_series(each.difference) for each in self.events}
        shifts = [each for each in self.shifts if _series(each.difference) not in asked]
        rest = [each for each in self.changes if each.kind == "stretch"]
        lists = [self.events, shifts, self.campaigns, self.groups, rest[:1], self._peak(), rest[1:], shifts[1:]]
        firsts = (next(filter(_is_notable, each), None) for each in lists)
        chosen = list({id(each): each for each in firsts if each}.values())[:_LEADING]
        return sorted(chosen, key=lambda each: each.kind == "campaign")  # It is the least sure to matter.

    def none(self, kind: str) -> str:
        """What to say of `time`, `event`, `group` or `topic` when it shows no real difference. Otherwise empty."""
        say, kinds = self._say, ("stretch", "shift") if kind == "time" else (kind,)
        tried = [each for each in self._findings.differences if each.kind in kinds]
        if any(each.real for each in tried):
            return ""
        if not tried:
            return say(f"{kind}_few")
        if kind != "event":
            return say(f"{kind}_none")
        swing = any(each.p_tweets < LEVEL for each in tried)
        return say("event_swing" if swing else "event_none", when=self.side(tried[0].side))

    def check(self, statement: Statement) -> str:
        """What the checked rows say of a difference in the model's labels. Empty without any."""
        say, difference = self._say, statement.difference
        if not (self._findings.checked and difference and difference.label):
            return ""
        found = self._findings.checked_difference(difference)
        if np.isnan(found["low"]):
            return say("check_few")
        confirmed = found["low"] > 0 if difference.inside > difference.outside else found["high"] < 0
        ends = {end: say.number(100 * found[end]) for end in ("low", "high")}
        return say("check_confirms" if confirmed else "check_doubts", **ends)

    def side(self, side: Stretch | pd.Timestamp | str) -> str:
        """The name of the tweets that a difference sets against the others."""
        if isinstance(side, Stretch):
            return self._say.span(side.first, side.last, side.unit)
        return caption(side, 80) if isinstance(side, str) else self._say.moment(side)

    def around_event(self) -> Parts:
        """The rows before the event and after it, by name. Nothing without one."""
        if self._timeline is None or self._timeline.event is None:
            return {}
        names = (self._say(key, when=self.side(self._timeline.event)) for key in ("before", "after"))
        return dict(zip(names, self._timeline.around_event(), strict=True))

    def _of(self, kind: str) -> list[Statement]:
        """The shares of a set of tweets move together, so one label speaks for each comparison."""
        real = [each for each in self._findings.differences if each.kind == kind and each.real]
        real = [each for each in real if each.label or kind != "stretch" or each.inside > each.outside]
        real.sort(key=lambda each: (each.label == self._findings.concern, each.inside > each.outside, each.strength))
        best = {(kind != "shift" and self.side(each.side), _series(each)): each for each in real}
        if kind == "group" and len(self._findings.brief.groups) == 2:  # Each is the other's rest.
            best = dict(sorted(best.items(), key=lambda item: item[1].inside)[-1:])
        return list(map(self._statement, sorted(best.values(), key=lambda each: -each.strength)))

    @cached_property
    def _most(self) -> Difference | None:
        """The period or peak with the highest share of the class that a reader asks about."""
        overall = (each for each in self._findings.differences if each.kind == "stretch" and each.topic is None)
        return max(
            (each for each in overall if each.label == self._findings.concern),
            key=lambda each: each.inside,
            default=None,
        )

    def _statement(self, difference: Difference) -> Statement:
        say, kind, side = self._say, difference.kind, self.side(difference.side)
        about = "talk" if difference.label is None else "topic" if difference.topic else "all"
        key = (
            "stretch_most" if difference is self._most else f"{'moved' if kind in ('shift', 'event') else kind}_{about}"
        )
        text = say(
            key,
            side=say(f"when_{kind}", when=side) if kind in ("shift", "event") else side,
            moved=say("rose" if difference.inside > difference.outside else "fell"),
            label=say.label(difference.label or ""),
            topic=caption(difference.topic or "", 80),
            inside=say.percent(difference.inside),
            outside=say.percent(difference.outside),
        )
        rows, topic = difference.among[difference.is_inside], difference.side if kind == "topic" else difference.topic
        if about == "talk":
            louder = difference.is_inside == (difference.inside > difference.outside)
            rows = np.intersect1d(difference.among[louder], self._findings.rows["topic"][str(topic)])
        return Statement(kind, text[0].upper() + text[1:], rows, self._findings.topics.get(str(topic), []), difference)

    def _campaign(self, campaign: Campaign) -> Statement:
        say, accounts = self._say, self._findings.brief.accounts
        values = {"n": say.number(len(campaign.rows)), "minutes": say.number(campaign.minutes)}
        text = say("campaign", when=say.date(campaign.start, "minute"), words=say.quoted(campaign.words[:3]), **values)
        if accounts and (named := accounts.number[campaign.rows] < len(accounts.names)).any():
            text += " " + say("campaign_accounts", n=say.number(len(np.unique(accounts.number[campaign.rows][named]))))
        return Statement("campaign", text, campaign.rows, campaign.words)

    def _peak(self) -> list[Statement]:
        """The peaks in which some word rose, largest first."""
        peaks: Iterable = zip(self._timeline.peaks, self._findings.risen, strict=False) if self._timeline else []
        say, found = self._say, []
        for peak, risen in sorted(peaks, key=lambda pair: -len(pair[0].rows)):
            if words := list(risen):
                text = say("peak", when=self.side(peak), n=say.number(len(peak.rows)), words=say.quoted(words[:4]))
                found.append(Statement("peak", text, peak.rows, words))
        return found


def _series(difference: Difference | None) -> tuple[str | None, bool]:
    """What a difference follows over time: a topic or all tweets, and whether it is how much is said, not how."""
    return (difference.topic, difference.label is None) if difference else (None, False)


def _is_notable(statement: Statement) -> bool:
    return not statement.difference or abs(statement.difference.inside - statement.difference.outside) >= _NOTABLE
