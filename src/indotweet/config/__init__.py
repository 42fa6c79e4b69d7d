"""One flat, typed configuration. The YAML keys, flags, keywords, defaults and reference page all come from it."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from indotweet.config.common import Hardware, Output, Resuming, Seeding, Shortcuts, Wording
from indotweet.config.comparison import Baselines, Comparing, Searching, Sharing, Testing
from indotweet.config.data import Agreeing, Language, Normalizing, Preparing, Reading
from indotweet.config.discovery import Keywords, Themes
from indotweet.config.fields import Group
from indotweet.config.neural import Attributing, Encoding, Exporting, OtherFiles, Training
from indotweet.config.report import Clouds, Reporting
from indotweet.config.sampling import Labelling, Sampling
from indotweet.errors import UserError


class Settings(
    Reading,
    Normalizing,
    Language,
    Encoding,
    Training,
    OtherFiles,
    Baselines,
    Comparing,
    Testing,
    Searching,
    Sharing,
    Attributing,
    Clouds,
    Reporting,
    Preparing,
    Sampling,
    Labelling,
    Agreeing,
    Keywords,
    Themes,
    Exporting,
    Wording,
    Hardware,
    Shortcuts,
    Seeding,
    Resuming,
    Output,
):
    """Every setting. Each command reads the groups that concern it."""

    def of(self, *groups: type[Group]) -> dict[str, Any]:
        """The values of some groups, as plain data."""
        values = self.model_dump(mode="json")
        return {name: values[name] for group in groups for name in group.model_fields}

    def files(self) -> list[Any]:
        """The files that the settings name, which a job reads."""
        return [self.valid, self.test, self.unlabelled, self.lexicon, self.topics, *self.checked, *self.tuned]

    def but(self, **changes: Any) -> "Settings":
        """A checked copy with some values changed."""
        return resolve(**{**self.model_dump(exclude_unset=True), **changes})


def gather(config: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """A YAML file's values, then `options`, still unchecked."""
    values = _read_yaml(Path(config)) if config else {}
    for key, value in options.items():
        _assign(values, key.split("."), value)
    return values


def resolve(config: str | Path | None = None, **options: Any) -> Settings:
    """The defaults, then a YAML file, then `options`. Every mistake is reported at once."""
    values = gather(config, **options)
    try:
        return Settings(**values)
    except ValidationError as error:
        raise UserError("\n".join(map(_describe, error.errors()))) from None


def migrated(recipe: dict[str, Any]) -> dict[str, Any]:
    """A stored `config.yaml` as today's settings. Runs up to 0.3.0 record the size of their adversarial steps."""
    return {key: value for key, value in recipe.items() if key != "adversarial"}


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """Read `--set key=value` items. Values are YAML, and dots in a key reach into a mapping."""
    options = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals:
            raise UserError(f"--set expects key=value, such as epochs=3, but got {assignment!r}.")
        options[key.strip().replace("-", "_")] = _parse_yaml(value, f"--set {assignment}")
    return options


def _assign(values: dict[str, Any], path: list[str], value: Any) -> None:
    for key in path[:-1]:
        inner = values.get(key)
        values[key] = dict(inner) if isinstance(inner, dict) else {}
        values = values[key]
    values[path[-1]] = value


def _parse_yaml(document: str | bytes, origin: str) -> Any:
    try:
        return yaml.safe_load(document)
    except yaml.YAMLError as error:
        raise UserError(f"{origin} is not valid YAML: {error}") from None


def _read_yaml(path: Path) -> dict[str, Any]:
    if not path.is_file():
        raise UserError(f"There is no settings file at {path}. Check the path given to --config.")
    values = _parse_yaml(path.read_bytes(), str(path)) or {}
    if not isinstance(values, dict):
        raise UserError(f"{path} should hold `key: value` lines, such as `epochs: 3`.")
    if values.get("adversarial"):
        from indotweet.progress import note  # tqdm would slow every start, even that of --help.

        note(f"{path} asks for adversarial steps, which indotweet no longer has. Training goes without them.")
    return migrated({str(key).replace("-", "_"): value for key, value in values.items()})


def _describe(error: Any) -> str:
    name = ".".join(map(str, error["loc"]))
    message = error["msg"].removeprefix("Value error, ")
    if error["type"] == "extra_forbidden":
        near = get_close_matches(name, Settings.model_fields, n=1)
        advice = f"Did you mean {near[0]}?" if near else "The command's --help lists the settings."
        return f"There is no setting called {name}. {advice}"
    return f"Setting {name}: {message}, but got {error['input']!r}." if name else message
