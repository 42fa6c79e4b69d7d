"""Settings for finding subjects in an unlabelled corpus."""

from indotweet.config.fields import Commas, Group


class Keywords(Group):
    """Keywords"""

    keywords: Commas = []
    """The words that name the subject."""


class Themes(Group):
    """Themes"""
