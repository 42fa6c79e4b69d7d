"""Settings of the clouds and the report."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PositiveInt

from indotweet.config.common import Wording
from indotweet.config.fields import Commas, Group, Location, Locations


def _colors(value: Any) -> Any:
    if isinstance(value, str):
        value = dict(part.rpartition("=")[::2] for part in value.split(",") if part.strip())
    if not isinstance(value, dict):
        return value
    colors = {str(label).strip(): str(color).strip() for label, color in value.items()}
    if not all(label and re.fullmatch("#?[0-9a-fA-F]{6}", color) for label, color in colors.items()):
        raise ValueError("expected label=colour pairs with six hex digits, such as negative=#c2410c,positive=#0072b2")
    return {label: "#" + color.lstrip("#") for label, color in colors.items()}


class Clouds(Group):
    """Clouds"""

    stop_words: Commas = []
    """More words to keep out of the clouds and term tables, such as the keywords that the tweets were collected by."""
    min_tweets: PositiveInt | None = None
    """A term needs this many different tweets in a class. Unset, it is 3: 5 in a large class, fewer in a tiny one."""
    cloud_terms: Annotated[int, Field(ge=1, le=200)] = 50
    """The most terms in a cloud."""
    colors: Annotated[dict[str, str], BeforeValidator(_colors)] = {}
    """Class colours, such as negative=#c2410c,positive=#0072b2. Unset, they are safe for colour-blind readers."""


class Reporting(Wording):
    """Report"""

    title: str | None = None
    """The page's heading."""
    checked: Locations = []
    """A filled-in sheet from `indotweet sample`, which gives shares that can be quoted. Repeat it for more."""
    topics: Location | None = None
    """A YAML file of `topic: [keyword, ...]` lines, or a folder written by `themes`. Unset, the report finds topics."""
    event: Annotated[str, BeforeValidator(str)] | None = None
    """A date, such as 2025-05-01. The report compares the tweets from then on with those before."""
    account: str | None = None
    """The column of authors, if it has no usual name such as username. Gives shares with one vote an account."""
    period: Literal["auto", "hour", "day", "week", "month", "year"] = "auto"
    """The step of the chart over time. auto takes the shortest that leaves enough tweets in each."""
    unsure: Annotated[float, Field(gt=0, lt=1)] = 0.6
    """The model counts as unsure of a tweet when its likeliest class has less than this probability."""
    mask: bool = True
    """Hide accounts, mentions, links, e-mail addresses, and phone and identity numbers in all that is written."""
