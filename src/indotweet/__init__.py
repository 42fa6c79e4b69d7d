"""Classify Indonesian tweets, compare models fairly, and see which words drive each class.

Each command is a function of the same name here, and takes that command's settings as keywords.
"""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any

from indotweet.errors import UserError

__version__ = "0.4.0"

_MODULES = {
    **{name: f"workflows.corpus.{name}" for name in ("read", "inspect", "prepare", "sample", "agree")},
    **{name: f"workflows.subjects.{name}" for name in ("themes", "keywords")},
    **{name: f"workflows.{name}" for name in ("train", "tune", "evaluate", "predict", "embed", "export")},
    **{name: f"workflows.{name}" for name in ("explain", "report", "compare", "demo")},
    "load": "model.loading",
}
__all__ = ["UserError", *_MODULES]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import indotweet` and `indotweet --help` never wait for torch."""
    if name in _MODULES:
        return globals().setdefault(name, _public(getattr(import_module(f"indotweet.{_MODULES[name]}"), name)))
    if name == "estimators":
        return import_module("indotweet.estimators")
    raise AttributeError(f"module 'indotweet' has no attribute {name!r}")


def _public(workflow: Callable[..., Any]) -> Callable[..., Any]:
    from indotweet.config.commands import refuse_idle

    @wraps(workflow)
    def checked(*arguments: Any, **options: Any) -> Any:
        refuse_idle(workflow.__name__, options)
        return workflow(*arguments, **options)

    checked.__module__ = __name__  # Where pickle looks for it.
    return checked


def __dir__() -> list[str]:
    return [*__all__, "estimators"]
