"""Settings of the clouds and the report."""

from typing import Literal

from indotweet.config.fields import Group


class Clouds(Group):
    """Clouds"""


class Reporting(Group):
    """Report"""

    lang: Literal["id", "en"] = "id"
    """The language of the page."""
