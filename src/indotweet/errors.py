"""The error that users are meant to see."""

from importlib import import_module
from types import ModuleType


class UserError(ValueError):
    """A mistake that the user can put right. The message says what was expected, what was found and what to do."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an optional extra, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise UserError(
            f'This needs {module}, which is not installed. In the indotweet folder, run: pip install ".[{extra}]"'
        ) from error
