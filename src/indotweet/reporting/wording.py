"""The report's sentences, numbers and dates in the reader's language."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from importlib.resources import files
from typing import Any

import emoji
import yaml


class Wording:
    """Call it with a key of `languages/<lang>.yaml`, and that sentence's values. It gives plain text, never markup."""

    def __init__(self, lang: str, labels: Sequence[str] = ()) -> None:
        self.lang = lang
        self.texts = yaml.safe_load((files("indotweet.reporting") / "languages" / f"{lang}.yaml").read_bytes())
        self._marks = str.maketrans(",.", self.texts["number_marks"])
        translated = {label: self.texts["labels"].get(label.casefold(), label) for label in labels}
        self._labels = translated if len(set(translated.values())) == len(labels) else {}

    def __call__(self, key: str, **values: Any) -> str:
        return self.texts[key].format(**values)

    def label(self, label: str) -> str:
        """A class's name. Only the usual sentiments are translated."""
        return self._labels.get(label, label)

    def part(self, kind: str, name: str) -> str:
        """The name of a `topic` or `group`. The rows in none of them have no name of their own."""
        return name or self(f"{kind}_rest")

    def number(self, value: float, decimals: int = 0) -> str:
        return f"{value:z,.{decimals}f}".translate(self._marks).replace("-", "−")

    def percent(self, share: float) -> str:
        """Whole percentages, since no share here is known more finely. Only none and all are 0% and 100%."""
        return "<1%" if 1e-9 < share < 0.005 else ">99%" if 0.995 <= share < 1 - 1e-9 else f"{share:.0%}"

    def interval(self, low: float, high: float) -> str:
        """Never from 0 to 0, which would claim more than can be known."""
        return f"{min(round(100 * low), 99)}–{max(round(100 * high), 1)}%"

    def share(self, row: Any) -> str:
        """A corrected share, which is never given as none or all while the model counted tweets that say otherwise."""
        return self.percent(min(max(row.share, 0.001), 0.999) if 0 < row.counted < 1 else row.share)

    def date(self, moment: datetime | str, form: str = "day") -> str:
        """A date in one of the forms under `dates`: a period's name, or `tick_` and a period's name."""
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        month = self.texts["months"][moment.month - 1]
        parts = {"year": moment.year, "month": month, "mon": month[:3], "day": moment.day}
        return self.texts["dates"][form].format(hour=moment.hour, **parts)

    def shares(self, rows: Iterable[Any]) -> str:
        """Rows of a table of shares, as `negative 52%, neutral 31%`."""
        return ", ".join(f"{self.label(row.label)} {self.share(row)}" for row in rows)

    def term(self, term: str) -> str:
        """A term for running text, where an emoji can stand beside its name."""
        picture = emoji.emojize(term, language=self.lang) if term.startswith(":") else term
        return term if picture == term else f"{picture} {term.strip(':').replace('_', ' ')}"

    def quoted(self, terms: Sequence[str]) -> str:
        return ", ".join(f"“{term}”" for term in terms)
