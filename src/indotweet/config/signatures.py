"""The Python API's types for editors, from the workflows and their settings. `make settings` writes `__init__.pyi`."""

import ast
import builtins
import inspect
import re
from typing import get_type_hints

import indotweet
from indotweet.config import Settings
from indotweet.config.commands import FLAGS, settings_of
from indotweet.config.fields import Group

HEADER = """# Written by `make settings`.
from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypedDict, Unpack
import numpy as np
import pandas as pd
from indotweet import estimators as estimators
from indotweet.errors import UserError as UserError
__version__: str
"""
_TYPES = get_type_hints(Settings)


def _keyword(name: str) -> str:
    kind = re.sub(r"<class '(\w+)'>|typing\.", r"\1", str(_TYPES[name])).replace("list[", "Sequence[")
    kind = re.sub(r"^Optional\[(.*)\]$", r"\1 | None", kind)  # As Python 3.14 writes it.
    if name in ("model", "lexicon", "topics"):
        kind += " | PathLike[str]" + " | Model" * (name == "model")
    return f"    {name}: {kind}{' | str' * kind.startswith(('Sequence', 'dict'))}\n"


def signatures() -> str:
    """Each group of settings is a `TypedDict`, and each function unpacks those that it takes."""
    groups: list[type[Group]] = list(dict.fromkeys(group for groups in FLAGS.values() for group in groups))
    imports, functions = set(), []
    for name in FLAGS:
        workflow = inspect.unwrap(getattr(indotweet, name))
        (node,) = ast.parse(inspect.getsource(workflow)).body
        assert isinstance(node, ast.FunctionDef)
        node.body = [ast.Expr(ast.Constant(...))]
        used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - {"np", "pd", "Any", *dir(builtins)}
        homes = {one: vars(inspect.getmodule(workflow))[one].__module__.partition("._")[0] for one in used}
        imports |= {f"from {home} import {one}\n" for one, home in homes.items()}
        if name == "tune":  # Nearly any of its settings may be a list or a range.
            functions.append(ast.unparse(node) + "\n")
            continue
        wanted = [key for key in settings_of(name) if key not in inspect.signature(workflow).parameters]
        bases = [group for group in groups if group.model_fields.keys() <= set(wanted)]
        rest = [key for key in wanted if not any(key in group.model_fields for group in bases)]
        functions += [
            f"class _{name}({''.join(f'_{group.__name__}, ' for group in bases)}total=False):\n",
            "    config: str | PathLike[str]\n",
            *map(_keyword, rest),
            ast.unparse(node).replace("**options: Any", f"**options: Unpack[_{name}]") + "\n",
        ]
    classes = [
        f"class _{group.__name__}(TypedDict, total=False):\n{''.join(map(_keyword, group.model_fields))}"
        for group in groups
        if group.__name__ != "OtherFiles"
    ]
    return "".join([HEADER, *sorted(imports), *classes, *functions])


if __name__ == "__main__":
    print(signatures(), end="")
