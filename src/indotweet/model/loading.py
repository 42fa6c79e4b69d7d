"""Opening a model of any kind."""

from pathlib import Path
from typing import Any

from indotweet.config import resolve
from indotweet.data.run_folder import model_location, read_record
from indotweet.model.baseline import Baseline
from indotweet.model.interface import Model


def load(run: str | Path | Model, **options: Any) -> Model:
    """Open a run, a model folder or a Hub name. `options` are settings, such as `device="cpu"` or `fast=True`."""
    settings = resolve(**options)
    if isinstance(run, Model):
        return run.with_settings(settings)
    record, location = read_record(run), model_location(run)
    model: Model
    if Baseline.holds(location):
        model = Baseline.load(location, settings)
    else:
        from indotweet.model.transformer import Transformer

        model = Transformer.load(str(run), settings)
    model.name, model.record = str(run), record
    return model
