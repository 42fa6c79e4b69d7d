"""Which differences between times, topics and groups are more than chance, taking the page as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from indotweet.reporting.breakdowns import Parts
from indotweet.reporting.questions.accounts import Accounts
from indotweet.reporting.questions.campaigns import Campaign
from indotweet.reporting.questions.timeline import Stretch, Timeline
from indotweet.reporting.questions.words import Words
from indotweet.statistics.differences import FEWEST_TWEETS, Voices, compare, fisher

LEVEL = 0.05 / 10
"""A page asks ten families of questions, and each gets a tenth of the 1-in-20 risk of a false finding.

They are stretches, shifts and the event, each for all tweets and by topic; groups; topics; rising words; campaigns.
"""
_MOST_TOPICS, _CUTS, _FEWEST_STEPS, _RISING = 20, 12, 3, 6


@dataclass(frozen=True, eq=False)
class Difference:
    """One share, in some tweets against the others."""

    kind: str
    """`stretch`, `shift`, `event`, `group` or `topic`."""
    side: Stretch | pd.Timestamp | str
    """The tweets `inside`: those of a stretch, those from a moment on, or those of a named group or topic."""
    topic: str | None
    """With a `label`, the topic whose tweets alone are compared. Without one, the share is of tweets on this topic."""
    label: str | None
    inside: float
    outside: float
    p: float
    """Multiplied by the number of comparisons in its family, and so to be judged against `LEVEL`."""
    p_tweets: float
    """The same without the allowance for swings between days."""
    among: np.ndarray
    """The positions of the tweets compared."""
    is_inside: np.ndarray

    @property
    def real(self) -> bool:
        return self.p < LEVEL

    @property
    def strength(self) -> float:
        """The difference in plain standard errors, by which findings are ranked."""
        part = self.is_inside.mean()
        overall = part * self.inside + (1 - part) * self.outside
        return abs(self.inside - self.outside) * np.sqrt(
            len(self.among) * part * (1 - part) / (overall * (1 - overall))
        )


def voices_of(
    copies: np.ndarray, campaigns: list[Campaign], accounts: Accounts | None, timeline: Timeline | None
) -> Voices:
    """What ties the tweets together. A campaign's paraphrases are one text, as copies are."""
    text = copies.copy()
    for campaign in campaigns:
        text[np.isin(text, text[campaign.rows])] = text[campaign.typical]
    day = pd.factorize(timeline.steps.reindex(range(len(text))))[0] if timeline else None
    return Voices(text, accounts.number if accounts else None, day)


class Comparer:
    """Makes a report's comparisons. `predicted` has each tweet's place in `labels`."""

    def __init__(self, predicted: np.ndarray, labels: list[str], topics: Parts, voices: Voices) -> None:
        self._labels, self._voices, self._all = labels, voices, np.arange(len(predicted))
        self._classes = predicted[:, None] == np.arange(len(labels))
        self._topics = sorted(topics, key=lambda name: -len(topics[name]))[:_MOST_TOPICS]
        self._on_topic = self._masks([topics[name] for name in self._topics])

    def between_topics(self) -> list[Difference]:
        """Days are not allowed for, since the news of a day is what makes a topic."""
        return _adjusted(self._test("topic", self._all, self._topics, self._on_topic, None, days=False))

    def between_groups(self, groups: Parts) -> list[Difference]:
        masks = self._masks(list(groups.values()))
        among = np.flatnonzero(masks.any(axis=1))
        return _adjusted(self._test("group", among, list(groups), masks[among], None))

    def over_time(self, timeline: Timeline) -> list[Difference]:
        """Each stretch against the rest, the likeliest lasting shift, and the event: for all tweets, and by topic."""
        found: list[Difference] = []
        topics = [(name, rows) for name, rows in zip(self._topics, self._on_topic.T, strict=True)]
        dates, steps = timeline.dates.reindex(self._all), timeline.steps.reindex(self._all).to_numpy()
        dated = dates.notna().to_numpy()
        stretches = timeline.stretches() + timeline.peaks * (not timeline.by_peak)
        in_stretch = self._masks([stretch.rows for stretch in stretches])
        for topic, scope in [(None, dated), *((name, rows & dated) for name, rows in topics)]:
            among = np.flatnonzero(scope)
            found += self._test("stretch", among, stretches, in_stretch[among], topic)
            cuts = _cuts(steps[among])
            found += self._test("shift", among, list(map(pd.Timestamp, cuts)), steps[among, None] >= cuts, topic)
            if timeline.event is not None:
                after = (dates >= timeline.event).to_numpy()[among, None]
                found += self._test("event", among, [timeline.event], after, topic)
        # What was said on one day or in one peak is a fact about that day, however much days differ.
        own = [isinstance(each.side, Stretch) and each.side.unit == timeline.step for each in found]
        found = _adjusted(
            [replace(each, p=each.p_tweets) if day else each for each, day in zip(found, own, strict=True)]
        )
        shifts = {
            (each.topic, each.label): each
            for each in sorted((each for each in found if each.kind == "shift"), key=lambda each: -each.p)
        }
        others = [each for each in found if each.kind != "shift"]
        return others + [self._dated(shift, steps) if shift.real else shift for shift in shifts.values()]

    def _masks(self, parts: list[np.ndarray]) -> np.ndarray:
        masks = np.zeros((len(self._all), len(parts)), bool, order="F")
        for column, rows in enumerate(parts):
            masks[rows, column] = True
        return masks

    def _test(
        self, kind: str, among: np.ndarray, names: list, sides: np.ndarray, topic: str | None, days: bool = True
    ) -> Iterator[Difference]:
        """Compare each of `sides` with the rest of `among`. Over time, that includes each topic's part of it."""
        if len(among) < 2 * FEWEST_TWEETS or not names:
            return
        asked: list[tuple[str | None, str | None]] = [(topic, label) for label in self._labels]
        outcomes, voices = self._classes[among], self._voices.take(among)
        if topic is None and kind not in ("group", "topic"):
            asked += [(name, None) for name in self._topics]
            outcomes = np.hstack([outcomes, self._on_topic[among]])
        voices.day = voices.day if days else None
        for row in compare(outcomes, sides, voices).dropna().itertuples():
            side, (about, label), inside = names[row.side], asked[row.outcome], sides[:, row.side]
            yield Difference(kind, side, about, label, row.inside, row.outside, row.p_days, row.p, among, inside)

    def _dated(self, shift: Difference, steps: np.ndarray) -> Difference:
        """A shift was tested at a few dates only. Move it to the day that divides its tweets best."""
        column = self._on_topic[:, self._topics.index(str(shift.topic))] if shift.label is None else None
        outcome = (self._classes[:, self._labels.index(str(shift.label))] if column is None else column)[shift.among]
        when = steps[shift.among]
        days = pd.Series(outcome - outcome.mean()).groupby(when).agg(["sum", "size"])
        before = (days.cumsum() - days).loc[_cuts(when, len(when))]
        rise = -before["sum"] / np.sqrt(before["size"] * (len(when) - before["size"]))
        cut = (rise * np.sign(shift.inside - shift.outside)).idxmax()
        after = when >= cut.to_datetime64()
        return replace(shift, side=cut, inside=outcome[after].mean(), outside=outcome[~after].mean(), is_inside=after)


def _cuts(steps: np.ndarray, most: int = _CUTS) -> np.ndarray:
    """Days on which a shift might start, spread evenly over the tweets, with a few days and tweets on each side."""
    days, sizes = np.unique(steps, return_counts=True)
    before = np.cumsum(sizes) - sizes
    fewest = max(FEWEST_TWEETS, len(steps) / 10)
    able = np.flatnonzero((before >= fewest) & (len(steps) - before >= fewest))
    able = able[(able >= _FEWEST_STEPS) & (able <= len(days) - _FEWEST_STEPS)]
    if len(able) > most:
        marks = np.linspace(before[able[0]], before[able[-1]], most)
        able = np.unique(able.take(np.searchsorted(before[able], marks)))
    return days[able]


def _adjusted(differences: Iterator[Difference] | list[Difference]) -> list[Difference]:
    """Bonferroni's adjustment within each family, which holds however the tests depend on one another."""
    differences = list(differences)
    families = [(each.kind, each.topic is None) for each in differences]
    sizes = {family: families.count(family) for family in set(families)}
    return [
        replace(each, p=each.p * sizes[family], p_tweets=each.p_tweets * sizes[family])
        for each, family in zip(differences, families, strict=True)
    ]


def rising_words(words: Words, timeline: Timeline, texts: np.ndarray) -> list[Parts]:
    """For each peak, and then for the time after the event, the words over twice as common as at other times.

    Each word comes with its rows there. Rows with the same number in `texts` count once.
    """
    dated = timeline.dates.index.to_numpy()
    sides = [peak.rows for peak in timeline.peaks] + timeline.around_event()[1:]
    once = dated[np.unique(texts[dated], return_index=True)[1]]
    holding = words.subjects.matrix
    everywhere = holding[once].sum(axis=0).astype(float)
    tests, found = np.sum(everywhere >= 5) * len(sides), []
    for rows in sides:
        inside = np.intersect1d(rows, once)
        hits = holding[inside].sum(axis=0).astype(float)
        ratio = hits / max(len(inside), 1) / ((everywhere - hits + 0.5) / max(len(once) - len(inside), 1))
        likely = np.flatnonzero((hits >= 5) & (ratio > 2))
        likely = likely[np.argsort(-hits[likely] * np.log(np.minimum(ratio[likely], 20)), stable=True)][: 3 * _RISING]
        p = fisher(hits[likely], np.array(len(inside)), everywhere[likely], len(once), np.array(1))
        risen = likely[p * tests < LEVEL][:_RISING]
        held = holding[rows][:, risen].toarray() > 0
        found.append({words.subjects.names[word]: rows[held[:, place]] for place, word in enumerate(risen)})
    return found
