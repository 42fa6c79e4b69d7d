"""The `indotweet` command: parse the arguments, call one workflow, print what it found."""

import argparse
import gc
import json
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NoReturn, get_args, get_origin

from pydantic.fields import FieldInfo

import indotweet
from indotweet.config import parse_assignments
from indotweet.config.commands import FLAGS
from indotweet.errors import UserError
from indotweet.process import tune_process


@dataclass
class Command:
    """A workflow's face. `arguments` are named after the workflow's parameters; its settings are flags."""

    summary: str
    arguments: dict[str, dict[str, Any]]


RUN = {"run": {"metavar": "RUN", "help": "a run, a model folder or a Hub name"}}
FILE = {"source": {"metavar": "FILE", "help": "the tweets"}}
FILES = {"source": {"metavar": "FILE", "nargs": "+", "help": "the files to merge"}}
PIPED = {"source": {"metavar": "FILE", "nargs": "+", "type": Path, "help": "the tweets, or - for standard input"}}
JSON = {"--json": {"action": "store_true", "help": "print the result as JSON"}}


def _out(metavar: str, what: str, required: bool = True) -> dict[str, dict[str, Any]]:
    return {"--out": {"metavar": metavar, "required": required, "help": what}}


FOLDER = _out("DIR", "the folder to write")
COMMANDS = {
    "demo": Command(
        "Train on the bundled sample, then draw its clouds and report",
        _out("DIR", "the folder to write (default: runs/demo)", required=False),
    ),
    "train": Command(
        "Fine-tune an encoder, or fit a baseline, on labelled tweets",
        FILE | _out("RUN", "the run folder to write"),
    ),
    "tune": Command(
        "Search for a model's best settings on validation rows",
        FILE | _out("RUN", "the folder for the trials and the best run"),
    ),
    "evaluate": Command("Score a model on labelled tweets", RUN | FILE | FOLDER),
    "predict": Command(
        "Label tweets",
        RUN | PIPED | _out("OUT", "a .csv, .xlsx, .parquet or .jsonl file, or - for standard output") | JSON,
    ),
    "embed": Command(
        "Write a vector for each tweet",
        FILE | _out("OUT", "a .npz, .npy, .parquet or .arff file"),
    ),
    "explain": Command(
        "Find the words that drive each class, and draw clouds",
        RUN | FILE | FOLDER,
    ),
    "report": Command(
        "Write one page that says what people feel, about what, and why",
        RUN | FILE | _out("OUT.html", "the page to write"),
    ),
    "compare": Command(
        "Cross-validate models and test their differences",
        FILE | FOLDER,
    ),
    "inspect": Command("Show how a file is read", FILE | JSON),
    "prepare": Command(
        "Merge files, and drop duplicates, other languages and advertisements",
        FILES | _out("OUT", "the cleaned corpus"),
    ),
    "sample": Command(
        "Draw tweets into a sheet to label",
        FILE
        | _out("OUT", "the sheet to write, as .xlsx or .csv")
        | {"--run": {"metavar": "RUN", "help": "a model, whose classes the sheet offers"}},
    ),
    "agree": Command(
        "Measure agreement between raters, and take majority labels",
        FILE | _out("OUT", "the rows with their majority labels", required=False) | JSON,
    ),
    "themes": Command(
        "Find the subjects in an unlabelled corpus",
        FILE | FOLDER,
    ),
    "keywords": Command(
        "Find the terms near some keywords, and the tweets on that subject",
        FILE | FOLDER,
    ),
    "export": Command("Write a model as ONNX", RUN | FOLDER),
}


def _flag(setting: FieldInfo) -> dict[str, Any]:
    """argparse's options for a setting. Values stay text, for the settings to check all at once."""
    text = " ".join((setting.description or "").split()).replace("%", "%%")
    if setting.annotation is bool:
        return {"action": argparse.BooleanOptionalAction if setting.default else "store_true", "help": text}
    literal = get_origin(setting.annotation) is Literal
    return {
        "metavar": "|".join(map(str, get_args(setting.annotation))) if literal else "X",
        "help": text + (f" Default: {setting.default}." if setting.default else ""),
        **next((item for item in setting.metadata if isinstance(item, dict)), {}),
    }


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="indotweet", description="Classify and explain Indonesian tweets.")
    parser.add_argument("--version", action="version", version=indotweet.__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in COMMANDS.items():
        sub = commands.add_parser(
            name,
            help=command.summary,
            description=command.summary + ".",
            usage=f"indotweet {name} {_usage(command)} [options]",
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        if name != chosen:
            continue
        for argument, options in command.arguments.items():
            sub.add_argument(argument, **options)
        sub.add_argument("--config", metavar="FILE.yaml", help="a file of settings; flags win over it")
        sub.add_argument("--set", metavar="KEY=VALUE", action="append", help="any setting; repeat it for more")
        for group in FLAGS[name]:
            section = sub.add_argument_group(group.__doc__)
            for key, setting in group.model_fields.items():
                section.add_argument("--" + key.replace("_", "-"), **_flag(setting))
    return parser


def _usage(command: Command) -> str:
    needed = {name: options for name, options in command.arguments.items() if options.get("required", name[0] != "-")}
    return " ".join(f"{name} " * (name[0] == "-") + options["metavar"] for name, options in needed.items())


def _with_negative_values_joined(argv: Sequence[str]) -> list[str]:
    """argparse would take the value in `--label-names -1=negative` for a flag."""
    joined: list[str] = []
    for argument in argv:
        if joined and re.match(r"-\d", argument) and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 2 for a user's mistake, 1 for the system's, 130 for Ctrl-C."""
    argv = sys.argv[1:] if argv is None else argv
    arguments = vars(_parser(argv[0] if argv else None).parse_args(_with_negative_values_joined(argv)))
    name, as_json = arguments.pop("command"), arguments.pop("json", False)
    try:
        arguments |= parse_assignments(arguments.pop("set", []))
        workflow = getattr(indotweet, name)
        result = workflow(**arguments)
    except (UserError, OSError) as error:
        print(f"indotweet: {error}", file=sys.stderr)
        return 2 if isinstance(error, UserError) else 1
    except KeyboardInterrupt:
        print("\nindotweet: interrupted.", file=sys.stderr)
        return 130
    if result is not None:  # The other processes of a distributed job have nothing to say.
        # A table keeps its summary in `attrs`. When it goes to standard output itself, nothing else may.
        summary = json.dumps(getattr(result, "attrs", result), indent=2, ensure_ascii=False) if as_json else None
        said = summary or import_module(workflow.__wrapped__.__module__).describe(result)
        print(said, file=sys.stderr if arguments.get("out") == "-" else sys.stdout)
    return 0


def run(argv: Sequence[str] | None = None) -> NoReturn:
    """`main` as a whole process. Searching the objects of torch's imports for garbage is a fifth of a short job."""
    tune_process()
    gc.set_threshold(5000, 10, 100)
    sys.exit(main(argv))
