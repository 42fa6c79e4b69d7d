"""When the tweets were posted: their periods, their peaks, and the date that the reader asks about."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from indotweet.config import Settings
from indotweet.data.columns.dates import parse_dates
from indotweet.data.corpus import Corpus
from indotweet.errors import UserError
from indotweet.reporting.breakdowns import FREQUENCIES, Parts, by_period
from indotweet.statistics.checked_shares import FEWEST
from indotweet.statistics.differences import FEWEST_TWEETS

MOST_PEAKS = 12
_MOST_STRETCHES = 62
_LONGEST_BURST, _LONGEST_BY_DAY = 7, 2000


@dataclass
class Stretch:
    """A peak, or a period."""

    first: pd.Timestamp
    last: pd.Timestamp
    """The start of its last `unit`."""
    unit: str
    rows: np.ndarray


@dataclass
class Timeline:
    """Every time is on the clock of the report's zone."""

    dates: pd.Series
    """Indexed by the positions of the rows that have one."""
    period: str
    periods: Parts
    peaks: list[Stretch]
    """The largest, in order of time."""
    bursty: bool
    """Whether most tweets fall in a few short peaks, so that a trend drawn through them would mislead."""
    event: pd.Timestamp | None

    @property
    def step(self) -> str:
        """The unit that peaks are made of, and whose tweets move together."""
        return "hour" if self.period == "hour" else "day"

    @cached_property
    def steps(self) -> pd.Series:
        """The start of each tweet's `step`."""
        return self.dates.dt.floor(FREQUENCIES[self.step])

    @property
    def by_peak(self) -> bool:
        """Whether the page compares peaks, and not periods."""
        return self.bursty and self.period == "day"

    def around_event(self) -> list[np.ndarray]:
        """The rows before the event, and those from then on. Nothing without one."""
        if self.event is None:
            return []
        return [self.dates.index[side].to_numpy() for side in (self.dates < self.event, self.dates >= self.event)]

    def stretches(self) -> list[Stretch]:
        """What the page compares, in order of time: the peaks, or the fullest periods."""
        if self.by_peak:
            return self.peaks
        full = [name for name, rows in self.periods.items() if len(rows) >= FEWEST_TWEETS]
        names = sorted(sorted(full, key=lambda name: -len(self.periods[name]))[:_MOST_STRETCHES])
        return [Stretch(pd.Timestamp(name), pd.Timestamp(name), self.period, self.periods[name]) for name in names]


def read_timeline(corpus: Corpus, settings: Settings, checked: int = 0) -> Timeline | None:
    """None for a corpus without dates. With some rows `checked`, periods are made long enough to have ranges."""
    if corpus.date is None or corpus.date.isna().all():
        if settings.event:
            raise UserError(f"--event needs dated tweets, but found no dates in {corpus.name}. Pass --date COLUMN.")
        return None
    dates = corpus.date.dropna().dt.tz_localize(None)
    period, periods = by_period(corpus.date, settings.period, checked and 1.5 * FEWEST * len(corpus) / checked)
    peaks = _peaks(dates, "hour" if period == "hour" else "day")
    short = [peak for peak in peaks if (peak.last - peak.first).days < _LONGEST_BURST]
    bursty = period != "hour" and len(short) > 1 and sum(len(peak.rows) for peak in short) > len(dates) / 2
    if bursty and settings.period == "auto" and (dates.max() - dates.min()).days < _LONGEST_BY_DAY - 1:
        period, periods = by_period(corpus.date, "day")
    largest = sorted(peaks, key=lambda peak: -len(peak.rows))[:MOST_PEAKS]
    return Timeline(
        dates, period, periods, sorted(largest, key=lambda peak: peak.first), bursty, _event(dates, settings)
    )


def _peaks(dates: pd.Series, unit: str) -> list[Stretch]:
    """The runs of days or hours with over twice the average number of tweets, and more than chance gives."""
    steps = dates.dt.floor(FREQUENCIES[unit])
    length = pd.Timedelta(1, FREQUENCIES[unit])
    # A few stray dates must not thin the average.
    early, late = steps.quantile([0.01, 0.99], interpolation="nearest")
    average = len(dates) / ((late - early) / length + 1)
    volume = steps.value_counts().sort_index()
    busy = volume.index[volume >= max(2 * average, average + 5 * np.sqrt(average), FEWEST_TWEETS)].to_series()
    runs = (run.index for _, run in busy.groupby((busy.diff() != length).cumsum()))
    return [Stretch(run[0], run[-1], unit, steps.index[steps.between(run[0], run[-1])].to_numpy()) for run in runs]


def _event(dates: pd.Series, settings: Settings) -> pd.Timestamp | None:
    if not settings.event:
        return None
    event = parse_dates(pd.Series([settings.event]), settings.timezone, settings.date_order, "--event").iloc[0]
    if pd.isna(event):
        raise UserError(f"--event should be a date such as 2025-05-01, but got {settings.event!r}.")
    event = event.tz_localize(None)
    before = int((dates < event).sum())
    if min(before, len(dates) - before) < FEWEST_TWEETS:
        raise UserError(
            f"--event needs at least {FEWEST_TWEETS} tweets on each side, but {before:,} are before {settings.event} "
            f"and {len(dates) - before:,} from then on. The tweets run from {dates.min():%Y-%m-%d} to "
            f"{dates.max():%Y-%m-%d}: choose a date well inside that."
        )
    return event
