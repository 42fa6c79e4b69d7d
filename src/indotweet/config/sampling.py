"""Settings for drawing a sheet of rows to label."""

from pydantic import PositiveInt

from indotweet.config.common import Wording
from indotweet.config.fields import Commas, Group, Locations


class Labelling(Wording):
    """Sheets to label"""

    labels: Commas = []
    """The classes that a sheet offers, separated by commas. Unset, they are the model's, or else the file's own, or
    else negative, neutral and positive in --lang."""


class Sampling(Group):
    """Drawing rows"""

    rows: PositiveInt = 400
    """How many rows to draw."""
    for_training: bool = False
    """Draw the rows that --run is unsure of, or takes for a rare class, in place of random ones. Such a sheet can train
    a model, but never check one."""
    skip: Locations = []
    """An earlier sheet, whose rows are not drawn again. Repeat it for more."""
