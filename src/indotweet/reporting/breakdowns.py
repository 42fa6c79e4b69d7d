"""Dividing a corpus into the parts that a report gives shares for: periods and groups."""

import numpy as np
import pandas as pd

from indotweet.errors import UserError
from indotweet.text.masking import MASKS, mask_text

type Parts = dict[str, np.ndarray]
"""The row positions of each named part."""

FREQUENCIES = {"hour": "h", "day": "D", "week": "W-SUN", "month": "M", "year": "Y"}
MOST_GROUPS = 200
_MOST_PERIODS, _MOST_AUTO_PERIODS, _TWEETS_A_PERIOD = 2000, 50, 40


def by_period(dates: pd.Series, period: str, enough: float = 0) -> tuple[str, Parts]:
    """The period's name, and the dated rows of each, named by its start on the clock of the dates' own zone.

    `auto` takes the shortest period that leaves a few dozen tweets in each, or `enough` if that is more.
    """
    enough = max(enough, _TWEETS_A_PERIOD)
    clock = dates.reset_index(drop=True).dropna().dt.tz_localize(None)
    for name in FREQUENCIES if period == "auto" else [period]:
        periods = clock.dt.to_period(FREQUENCIES[name])
        span = (periods.max() - periods.min()).n + 1
        filled = periods.nunique()
        # A chart of mostly gaps is too fine. Deciles judge that, so that a few stray dates do not coarsen it.
        ordinals = periods.array.asi8
        early, late = np.quantile(ordinals, [0.1, 0.9])
        counts = np.unique(ordinals[(early <= ordinals) & (ordinals <= late)], return_counts=True)[1]
        dense = name == "month" or np.sum(counts >= enough / 2) > 0.6 * (late - early)
        if dense and 1 < filled <= min(_MOST_AUTO_PERIODS, len(clock) / enough) and span <= _MOST_PERIODS:
            break
        if span <= {"day": 6, "week": 6, "month": 24}.get(name, 0):  # Any coarser would leave next to no chart.
            break
    if span > _MOST_PERIODS:
        raise UserError(
            f"The dates span {span:,} {name}s, and a report charts at most {_MOST_PERIODS:,}. Choose a longer --period."
        )
    starts = periods.dt.start_time
    form = "%Y-%m-%d %H:%M" if name == "hour" else "%Y-%m-%d"
    return name, {start.strftime(form): rows.index.to_numpy() for start, rows in starts.groupby(starts)}


def by_group(groups: pd.Series, mask: bool, accounts: bool = False) -> tuple[Parts, np.ndarray]:
    """The rows of the largest groups, largest first, and the rows that are in a smaller group or in none.

    With `accounts`, each name is an account's, even without its @.
    """
    names = groups.reset_index(drop=True).astype("string").str.strip().replace("", pd.NA)
    rows = names.groupby(names).indices
    parts: Parts = {}
    for place, name in enumerate(names.value_counts().index[:MOST_GROUPS], 1):
        shown = name if not mask else MASKS["mention"] if accounts else mask_text(name)
        parts[shown if shown == name else f"{shown} ({place})"] = rows[name]
    return parts, left_out(parts, len(names))


def left_out(parts: Parts, rows: int) -> np.ndarray:
    """The positions that are in no part."""
    return np.setdiff1d(np.arange(rows), np.concatenate([np.empty(0, int), *parts.values()]))
