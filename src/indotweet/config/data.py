"""Settings for reading, normalising and preparing tweets."""

from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import AfterValidator, BeforeValidator, Field

from indotweet.config.fields import Commas, Group, Location, Repeated, Spaced

_INDONESIAN_ZONES = {"WIB": "Asia/Jakarta", "WITA": "Asia/Makassar", "WIT": "Asia/Jayapura"}


def _zone(name: str) -> str:
    try:
        return ZoneInfo(_INDONESIAN_ZONES.get(name.upper(), name)).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("expected a zone such as Asia/Jakarta, WITA or UTC") from None


def _renamings(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(old): "" if new is None else str(new) for old, new in value.items()}
    if not isinstance(value, str):
        return value
    pairs = [part.rpartition("=") for part in value.split(",") if part.strip()]
    if not all(old.strip() for old, _, _ in pairs):
        raise ValueError("expected old=new pairs, such as 0=negative,1=positive")
    return {old.strip(): new.strip() for old, _, new in pairs}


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
    sheet: str | None = None
    """A workbook's sheet or a dataset's split, by name or 1-based position."""
    label_names: Annotated[dict[str, str], BeforeValidator(_renamings)] = {}
    """New names for labels, as in 0=negative,1=positive. Labels given one name merge, and those given none are left
    unlabelled. When the first label is negative, write --label-names=-1=negative."""
    date_order: Literal["dmy", "mdy"] | None = None
    """How to read dates such as 03/08/2025, when the column does not show whether the day or the month is first."""
    timezone: Annotated[str, AfterValidator(_zone)] = "Asia/Jakarta"
    """The zone of dates that name none, and of a report's days."""


class Language(Group):
    """Language"""

    language: Literal["id", "en"] = "id"
    """The language of stop words and stems, and the one that prepare keeps."""


class Normalizing(Language):
    """Text"""

    normalize: Literal["indobertweet", "paper", "none"] = "indobertweet"
    """The normalisation profile. It is saved with a model and applied by every later command."""
    lexicon: Location | None = None
    """A file of your own slang, in two columns: the informal word and its standard form. It is saved with a model."""
    stem: bool = False
    """Reduce each word to its stem."""


class Preparing(Group):
    """Corpus preparation"""

    keep: Annotated[
        list[Literal["duplicates", "near-duplicates", "languages", "advertisements"]],
        *Commas.__metadata__,
    ] = []
    """What not to drop, separated by commas: duplicates, near-duplicates, languages, advertisements."""
    similarity: Annotated[float, Field(ge=0.5, le=1)] = 0.8
    """The share of their words and word pairs that two tweets must have in common to be near duplicates."""
    to_label: Annotated[int, Field(ge=1)] | None = None
    """Also draw this many unlabelled rows at random, into a file for labelling."""


class Agreeing(Group):
    """Rater agreement"""

    raters: Spaced = []
    """The columns that hold each rater's labels."""
    exclude: Commas = []
    """Labels such as none, separated by commas. Rows whose majority label is one of them are left out of --out."""
