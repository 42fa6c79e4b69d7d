"""The settings reference page, from the settings themselves. `make settings` writes it to `docs/settings.md`."""

import json
from typing import Literal, get_args, get_origin

from indotweet.config import Settings

INTRODUCTION = """# Settings

Every setting has one name, in four forms. Later ones in this list win over earlier ones.

| Where | Example |
|---|---|
| A YAML file, given as `--config FILE.yaml` or `config=` | `batch_size: 16` |
| A keyword in Python | `indotweet.train(tweets, out, batch_size=16)` |
| A flag, on the commands that it concerns | `--batch-size 16` |
| `--set`, whose value is YAML | `--set batch_size=16`, `--set params.lr.C=2` |

A command refuses a keyword or `--set` that would do nothing for it. A YAML file may hold any setting, so that one
file can serve several commands. `configs/` holds ready files, and each run's `config.yaml` repeats that run. This page
is written by `make settings`.
"""


def reference() -> str:
    lines, seen = [INTRODUCTION], set()
    for group in Settings.__bases__:
        fields = {name: field for name, field in group.model_fields.items() if name not in seen}  # type: ignore[attr-defined]
        seen |= set(fields)
        if not fields:
            continue
        lines += [f"## {group.__doc__}", "", "| Setting | Default | Meaning |", "|---|---|---|"]
        for name, field in fields.items():
            default = field.get_default(call_default_factory=True)
            shown = "" if default in (None, [], {}, "") else "`" + json.dumps(default).strip('"') + "`"
            meaning = " ".join((field.description or "").split())
            if get_origin(field.annotation) is Literal:
                meaning += f" One of {', '.join(f'`{choice}`' for choice in get_args(field.annotation))}."
            lines.append(f"| `{name}` | {shown} | {meaning.replace('|', '&#124;')} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(reference(), end="")
