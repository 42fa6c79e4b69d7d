"""Settings for reading, normalising and preparing tweets."""

from typing import Literal

from indotweet.config.fields import Group, Repeated, Spaced


class Reading(Group):
    """Input"""

    text: Repeated = []
    """The text column, by name or 1-based position. Repeat it to join columns."""
    label: str | None = None
    """The label column."""
    date: str | None = None
    """The date column."""
    group: str | None = None
    """A column that groups rows: a group stays in one split or fold, and a report gives shares by group."""
    numeric: Repeated = []
    """A numeric column for the classifiers that take one. Repeat it for more."""
    timezone: str = "Asia/Jakarta"
    """The zone of dates that name none, and of a report's days."""


class Normalizing(Group):
    """Text"""

    normalize: Literal["indobertweet", "paper", "none"] = "indobertweet"
    """The normalisation profile. It is saved with a model and applied by every later command."""
    language: Literal["id", "en"] = "id"
    """The language of stop words and stems."""


class Preparing(Group):
    """Corpus preparation"""


class Agreeing(Group):
    """Rater agreement"""

    raters: Spaced = []
    """The columns that hold each rater's labels."""
