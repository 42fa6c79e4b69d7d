"""What the groups of settings are built from."""

import re
from os import PathLike
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


class Group(BaseModel):
    """Settings that belong together. A field's docstring is its help text and its line in the reference page."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        defer_build=True,
    )


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | int) else value


def split_at_commas(value: Any) -> Any:
    """A comma inside [square brackets] separates nothing."""
    if isinstance(value, str):
        return [part.strip() for part in re.split(r",(?![^\[]*\])", value) if part.strip()]
    return _listed(value)


def _path_as_text(value: Any) -> Any:
    return value.__fspath__() if hasattr(value, "__fspath__") else value


def _paths(value: Any) -> Any:
    return [value] if isinstance(value, str | PathLike) else value or []


# The last item is how argparse takes the flag: `--text A --text B`, `--raters A B`, `--models A,B`.
Repeated = Annotated[list[str], BeforeValidator(_listed), {"action": "append"}]
Spaced = Annotated[list[str], BeforeValidator(_listed), {"nargs": "+"}]
Commas = Annotated[list[str], BeforeValidator(split_at_commas)]
Location = Annotated[str, BeforeValidator(_path_as_text)]
Locations = Annotated[list[Location], BeforeValidator(_paths), {"action": "append"}]
