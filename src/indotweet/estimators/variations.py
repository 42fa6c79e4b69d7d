"""Other settings of one model: a trial of a search, or an entry of a comparison."""

from contextlib import suppress
from typing import Any

import numpy as np

from indotweet.config import Settings, parse_assignments
from indotweet.config.data import Normalizing
from indotweet.config.neural import Encoding, Training
from indotweet.errors import UserError
from indotweet.estimators.catalogue import HEADS, build, look_up
from indotweet.estimators.finetuned import head_settings
from indotweet.estimators.hyperparameters import paths_to


def kind_of(settings: Settings) -> str:
    """The catalogue's name for what `train` would fit."""
    return settings.baseline.strip().lower() if settings.baseline else f"finetune:{settings.activation}"


def uses_encoder(kind: str) -> bool:
    return kind.startswith(("bert:", "finetune:"))


def settings_read_by(kind: str) -> list[str]:
    """The settings that change this model, besides its `params`."""
    own = [name for name in Training.model_fields if name != "report_to"]
    own = own if kind in HEADS else ["class_weight", "library_defaults"]
    return [*(Encoding.model_fields if uses_encoder(kind) else []), *own, *Normalizing.model_fields]


def vary(kind: str, settings: Settings, changes: dict[str, Any]) -> Settings:
    """The settings of `kind` alone, with `changes`, which win over `params`.

    A change names a setting, or else a hyperparameter of the classifier or the features. `tfidf.min_df` says whose.
    """
    known = settings_read_by(kind)
    if kind in HEADS:
        if unknown := [name for name in changes if name not in known]:
            raise UserError(f"{kind} has no setting called {unknown[0]}. It has: {', '.join(known)}.")
        return head_settings(kind, settings).but(params={}, **changes)
    look_up(kind)
    params = {key: values for key, values in settings.params.items() if key in (kind, *kind.split(":"))}
    settings = settings.but(params=params, **{name: value for name, value in changes.items() if name in known})
    return settings.but(**{_param(kind, name, settings): value for name, value in changes.items() if name not in known})


def _param(kind: str, name: str, settings: Settings) -> str:
    features, (owner, _, short) = kind.partition(":")[0], name.rpartition(".")
    if owner and owner not in (kind, *kind.split(":")):
        raise UserError(f"{name} does nothing for {kind}. Leave it out, or name a hyperparameter of that model.")
    if not owner and features != "bert":
        pairing = build(kind, settings)
        owner = features if paths_to(short, pairing.features) and not paths_to(short, pairing.classifier) else kind
    return f"params.{features if owner == features else kind}.{short}"


def read_value(text: str) -> Any:
    """A value as `--set` reads it, and 1e-3 as a number, which YAML does not."""
    value = parse_assignments([f"value={text}"])["value"]
    with suppress(ValueError):
        return float(value) if isinstance(value, str) else value
    return value


def value_text(value: Any) -> str:
    """A value as a table shows it, and as `read_value` reads it."""
    if isinstance(value, list | tuple):
        return f"[{','.join(map(value_text, value))}]"
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, float):
        return np.format_float_scientific(value, 5, trim="-", exp_digits=1) if 0 < value < 1e-3 else f"{value:g}"
    return str(value)
