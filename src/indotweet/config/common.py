"""Settings that most commands share."""

from typing import Annotated, Literal

from pydantic import Field

from indotweet.config.fields import Group


class Output(Group):
    """Earlier results"""

    overwrite: bool = False
    """Replace the earlier results in --out, once the new ones are complete."""


class Resuming(Output):
    """Interrupted work"""

    resume: bool = False
    """Finish an interrupted job from where it stopped."""


class Wording(Group):
    """Language of results"""

    lang: Literal["id", "en"] = "id"
    """The language of a report, of emoji names, and of a sheet's instructions. For compare and tune, en unless set."""


class Seeding(Group):
    """Randomness"""

    seed: Annotated[int, Field(ge=0, lt=2**31)] = 42
    """The same seed gives the same result on the same machine."""


class Hardware(Group):
    """Hardware"""

    device: Literal["auto", "cpu", "cuda"] = "auto"
    """Where the encoder runs. auto takes a GPU if there is one."""
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    """auto is the fastest that the hardware has for training and explaining, and fp32 for the rest unless --fast."""


class Shortcuts(Group):
    """Speed"""

    fast: bool = False
    """Use cheaper arithmetic, and spend exact work only where it could change the result."""
