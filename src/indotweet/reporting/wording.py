"""The report's sentences, numbers and dates in the reader's language."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from indotweet.render.sentences import Sentences


class Wording(Sentences):
    """The sentences of `languages/<lang>.yaml`, and how a report writes labels, shares and dates."""

    def __init__(self, lang: str, labels: Sequence[str] = ()) -> None:
        super().__init__(lang, "reporting")
        translated = {label: self.texts["labels"].get(label.casefold(), label) for label in labels}
        self._labels = translated if len(set(translated.values())) == len(labels) else {}

    def label(self, label: str) -> str:
        """A class's name. Only the usual sentiments are translated."""
        return self._labels.get(label, label)

    def part(self, kind: str, name: str) -> str:
        """The name of a `topic` or `group`. The rows in none of them have no name of their own."""
        return name or self(f"{kind}_rest")

    def percent(self, share: float) -> str:
        """Whole percentages, since no share here is known more finely. Only none and all are 0% and 100%."""
        return "<1%" if 1e-9 < share < 0.005 else ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"

    def interval(self, low: float, high: float) -> str:
        """Never from 0 to 0, which would claim more than can be known."""
        return f"{min(round(100 * low), 99)}–{max(round(100 * high), 1)}%"

    def share(self, row: Any) -> str:
        """An estimated share, which is never given as none or all while the model counted tweets that say otherwise."""
        return self.percent(min(max(row.share, 0.001), 0.999) if 0 < row.counted < 1 else row.share)

    def ranged(self, row: Any) -> str:
        """A share, with its range if it has one."""
        return self.share(row) + (f" ({self.interval(row.low, row.high)})" if row.low >= 0 else "")

    def shares(self, rows: Iterable[Any], ranged: bool = False) -> str:
        """Rows of a table of shares, as `negative 52%, neutral 31%`."""
        return ", ".join(f"{self.label(row.label)} {self.ranged(row) if ranged else self.share(row)}" for row in rows)

    def date(self, moment: datetime | str, form: str = "day") -> str:
        """A date in one of the forms under `dates`."""
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        month = self.texts["months"][moment.month - 1]
        parts = {"year": moment.year, "month": month, "mon": month[:3], "day": moment.day}
        return self.texts["dates"][form].format(hour=moment.hour, minute=moment.minute, **parts)

    def moment(self, moment: datetime) -> str:
        """A date, with its time of day unless that is midnight."""
        return self.date(moment, "minute" if moment.hour or moment.minute else "day")

    def span(self, first: datetime, last: datetime, unit: str) -> str:
        """From one day or hour to another, with what they share said once."""
        start, end = self.date(first, unit), self.date(last, unit)
        if start == end:
            return start
        if unit == "hour":
            return f"{start}–{self.date(last, 'clock')}" if first.date() == last.date() else f"{start} – {end}"
        if first.year != last.year:
            return f"{start} – {end}"
        return f"{first.day}–{end}" if first.month == last.month else f"{self.date(first, 'yearless')} – {end}"

    def quoted(self, terms: Sequence[str]) -> str:
        return ", ".join(f"“{term}”" for term in terms)
