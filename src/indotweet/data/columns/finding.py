"""Finding the text, label and date columns: by their names, then by what they hold."""

import re
from collections.abc import Iterable, Sequence
from statistics import fmean

import pandas as pd

from indotweet.data.columns.cells import NUMBER, STRING, column_text
from indotweet.data.columns.dates import looks_like_dates
from indotweet.data.columns.labels import label_key
from indotweet.data.columns.names import (
    ABOUT_OTHERS,
    ACCOUNTS,
    CLOCK,
    DATE,
    LABEL,
    METADATA,
    PROCESSED,
    SENTIMENTS,
    TEXT,
    Role,
    name_words,
)
from indotweet.data.columns.times import exactness, looks_like_clocks, same_times
from indotweet.data.columns.votes import voted
from indotweet.errors import UserError

_RUNS, _RUN = 20, 15
_MOST_CLASSES = 30


def pick(wanted: str, names: Sequence[str], kind: str, source: str) -> str:
    """The column, sheet or split that the user means by a name or a 1-based position."""
    if wanted in names:
        return wanted
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise UserError(f"{source} has no {kind} '{wanted}'. Pass one of these, by name or position: {listed(names)}.")


def listed(names: Sequence[str]) -> str:
    """Names for a message."""
    return ", ".join(name[:40] for name in names[:40]) + ", ..." * (len(names) > 40)


def is_prose(cells: Iterable[str]) -> bool:
    """Whether a column's cells are mostly sentences."""
    cells = [cell for cell in cells if cell.strip()]
    return bool(cells) and fmean(len(re.findall(r"[^\W\d]{2,}\S*", cell[:200])) >= 3 for cell in cells) >= 0.5


class Finder:
    """Chooses a table's columns from a sample of its rows. Each method raises UserError if several would do."""

    def __init__(self, frame: pd.DataFrame, source: str) -> None:
        self.frame, self.source = frame, source
        # Short runs from all over the table, since picking single rows would first copy each whole column.
        step = max(len(frame) // _RUNS, _RUN)
        rows = pd.concat([frame.iloc[start : start + _RUN] for start in range(0, len(frame), step)])
        self.sample = {str(name): column_text(column).tolist() for name, column in rows.items()}

    def text(self, taken: Sequence[str]) -> str:
        """The column with the tweets as they were written."""
        free = [name for name in self.sample if name not in taken]
        prose = [name for name in free if is_prose(self.sample[name]) and not looks_like_dates(self._values(name))]
        named = [name for name in free if TEXT.is_name(name) and not self._is_numbers(name)]
        own = [name for name in prose if ABOUT_OTHERS.isdisjoint(name_words(name)) and self._is_dense(name)]
        # A column that has a usual name but holds single words, beside one of sentences, is the sender or the topic.
        candidates = own + [name for name in named if name not in own and (not own or self._is_varied(name))]
        candidates = candidates or prose or [name for name in free if self._values(name) and self._is_wordy(name)]
        candidates = candidates or list(filter(TEXT.is_name, free))
        if len(self.sample) == 1 and not LABEL.is_name(next(iter(self.sample))):
            return next(iter(self.sample))
        if not candidates:
            raise UserError(
                f"Found no column of text in {self.source}. Its columns are {listed(list(self.sample))}. "
                "Pass --text COLUMN."
            )
        ranks = {name: self._text_rank(name) for name in candidates[:30]}
        for copy in list(ranks):
            originals = [other for other in ranks if other != copy and self._is_worked_copy(copy, other)]
            if originals:
                rank = ranks.pop(copy)
                ranks |= {other: min(ranks[other], rank) for other in originals}
        best = [name for name, rank in ranks.items() if rank == min(ranks.values())]
        if min(ranks.values()) >= 10:  # None has a usual name. Titles, places and topics are much shorter, or repeat.
            size = {name: sum(map(len, set(self.sample[name]))) for name in best}
            best = [name for name in best if size[name] > max(size.values()) / 3]
        return self._only([name for name in best if self._first_alike(name, best) == name], TEXT, "text")

    def label(self, taken: Sequence[str]) -> str | None:
        """The column with the labels, if there is one."""
        free = [name for name in self.sample if name not in taken]
        named = {name: rank for name in free if (rank := self._label_rank(name)) is not None}
        best = [name for name, rank in named.items() if rank == min(named.values())]
        if not best:
            classes = [name for name in free if METADATA.isdisjoint(name_words(name)) and self._is_classes(name)]
            felt = [name for name in classes if SENTIMENTS.intersection(map(label_key, self._values(name)))]
            # A scraper's export has many columns with few values, and none of them is a label.
            best = felt or (classes if len(self.sample) <= 6 else [])
        if len(best) > 1:
            best = self._without_recodings(best)
        return self._only(best, LABEL, "label") if best else None

    def date(self, taken: Sequence[str], zone: str) -> str | None:
        """The column with the time of posting, if there is one. Of two that give the same time, the more exact."""
        ranks = {}
        for name in self.sample:
            own = name not in taken and ABOUT_OTHERS.isdisjoint(name_words(name))
            if own and looks_like_dates(self._values(name), numbers=DATE.is_name(name)):
                ranks[name] = ("." in name, 9 if (rank := DATE.rank(name)) is None else rank)
        best = [name for name, rank in ranks.items() if rank == min(ranks.values())]
        rivals = sorted((name for name in ranks if name in best or DATE.is_name(name)), key=ranks.__getitem__)[:10]
        if len(rivals) < 2:
            return best[0] if best else None
        cells = {name: pd.Series(self.sample[name], dtype=STRING) for name in rivals}
        twins = [name for name in rivals if name == best[0] or same_times(cells[best[0]], cells[name], zone)]
        self._only([best[0], *(name for name in best if name not in twins)], DATE, "date")
        return max(twins, key=lambda name: exactness(cells[name], zone))

    def clock(self, taken: Sequence[str]) -> str | None:
        """The column with a time of day and no date, if there is just one."""
        named = [name for name in self.sample if name not in taken and not CLOCK.isdisjoint(name_words(name))]
        found = [name for name in named if looks_like_clocks(self._values(name))]
        return found[0] if len(found) == 1 else None

    def _only(self, names: list[str], role: Role, what: str) -> str:
        if len(names) > 1:
            raise UserError(
                f"{self.source} has several columns that may hold the {what}: {listed(names)}. "
                f"Pass {role.option} COLUMN."
            )
        return names[0]

    def _values(self, name: str) -> list[str]:
        return [cell for cell in self.sample[name] if cell.strip()]

    def _is_numbers(self, name: str) -> bool:
        values = self._values(name)
        return bool(values) and all(re.fullmatch(NUMBER, cell.strip()) for cell in values)

    def _is_dense(self, name: str) -> bool:
        return TEXT.is_name(name) or len(self._values(name)) >= len(self.sample[name]) / 2

    def _is_varied(self, name: str) -> bool:
        return len(set(self._values(name))) > len(self.sample[name]) / 2

    def _is_wordy(self, name: str) -> bool:
        nameless = LABEL.rank(name) is None and METADATA.isdisjoint(name_words(name))
        return nameless and not self._is_numbers(name) and not looks_like_dates(self._values(name))

    def _first_alike(self, name: str, names: list[str]) -> str:
        return next(other for other in names if self.frame[other].equals(self.frame[name]))

    def _text_rank(self, name: str) -> float:
        rank = TEXT.rank(name)
        return (10 if rank is None else rank) + 0.5 * (not PROCESSED.isdisjoint(name_words(name)) or "." in name)

    def _rawness(self, name: str) -> float:
        """The share of cells with capitals or punctuation. A list of tokens has none."""
        cells = self._values(name) or [""]
        return fmean(cell[:2] not in ("['", '["', "[]") and bool(re.search(r"[A-Z]", cell)) for cell in cells) + fmean(
            cell[:2] not in ("['", '["', "[]") and bool(re.search(r"[^\w\s]", cell)) for cell in cells
        )

    def _is_worked_copy(self, copy: str, original: str) -> bool:
        """Whether `copy` is `original` cleaned, stemmed or tokenised."""
        marked = [not PROCESSED.isdisjoint(name_words(name)) for name in (copy, original)]
        if (marked[1] and not marked[0]) or original.endswith("_input"):  # That ending marks a column passed over.
            return False
        if marked != [True, False] and self._rawness(copy) > self._rawness(original) - 0.25:
            return False
        pairs = [
            (re.findall(r"\w{3,}", ours[:500].lower()), theirs.lower())
            for ours, theirs in zip(self.sample[copy], self.sample[original], strict=True)
        ]
        found = [word in theirs for words, theirs in pairs for word in words]
        return bool(found) and fmean(found) >= 0.5

    def _label_rank(self, name: str) -> float | None:
        rank = LABEL.rank(name)
        if rank is None or (not LABEL.is_name(name) and not METADATA.isdisjoint(name_words(name))):
            return None
        values = set(voted(pd.Series(self._values(name), dtype=STRING))[0])
        if sum(bool(re.fullmatch(r"-?\d*[.,]\d*[1-9]\d*", value)) for value in values) > len(values) / 2:
            return None  # Scores, such as a lexicon's polarity.
        if not LABEL.is_name(name) and (len(values) > _MOST_CLASSES or is_prose(values)):
            return None
        if rank > 0 and self._is_accounts(name):
            return None
        return rank if values or column_text(self.frame[name]).str.strip().ne("").any() else 20

    def _is_classes(self, name: str) -> bool:
        values = self._values(name)
        classes = set(map(label_key, values))
        if classes and classes <= SENTIMENTS:
            return True
        few = 2 <= len(classes) <= min(_MOST_CLASSES, len(values) / 2)
        handles = sum(bool(re.fullmatch(r"(?=.*[a-z])[a-z\d]+[\d_.][\w.]*", value)) for value in classes)
        is_other = is_prose(classes) or looks_like_dates(values) or looks_like_clocks(values)
        return few and not is_other and handles <= len(classes) / 2 and not self._is_accounts(name)

    def _is_accounts(self, name: str) -> bool:
        """Whether a column says who was written to: it has @names, or names that the table has as accounts."""
        values = {value.strip().lower() for value in self._values(name)}
        if not values or SENTIMENTS & values or self._is_numbers(name):
            return False
        others = [other for other in self.sample if other != name]
        if name_words(name) == ("target",) and ("source",) in map(name_words, others):
            return True  # A network of replies, as Gephi and NodeXL have it.
        accounts = set(
            re.findall(r"@(\w+)", " ".join(cell[:500] for other in others for cell in self.sample[other]).lower())
        )
        for other in others:
            accounts.update(() if ACCOUNTS.isdisjoint(name_words(other)) else map(str.lower, self.sample[other]))
        return sum(value.startswith("@") or value in accounts for value in values) > len(values) / 2

    def _without_recodings(self, names: list[str]) -> list[str]:
        """One column, if the others only spell its labels differently. Words are preferred to codes."""
        keys = pd.DataFrame({name: column_text(self.frame[name]) for name in names}).drop_duplicates().map(label_key)
        if (keys.nunique() == len(keys.drop_duplicates())).all():
            return [min(names, key=self._is_numbers)]
        return names
