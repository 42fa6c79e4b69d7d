"""`indotweet tune`: try settings of one model on the validation rows, and write the best one's run."""

import math
import os
from pathlib import Path
from typing import Any

import pandas as pd

from indotweet import __version__
from indotweet.config import gather, resolve
from indotweet.config.common import Hardware
from indotweet.config.comparison import results_language
from indotweet.data import run_folder
from indotweet.data.output.claims import Job, claim_folder, fingerprint
from indotweet.data.output.tables import write_json, write_table
from indotweet.data.run_folder import model_location, read_search, text_keys, training_keys
from indotweet.errors import UserError
from indotweet.estimators.variations import value_text
from indotweet.model import runs
from indotweet.model.loading import load
from indotweet.model.training import RECIPE
from indotweet.model.training_rows import TrainingRows, other_files, read_rows
from indotweet.tuning.search import Search, each_value, run_search
from indotweet.tuning.space import Range, Space, take_space
from indotweet.tuning.trials import Trial, best_trial, short_names, trial_table, values_text
from indotweet.workflows import train

PICTURE = "trials.png"
FILES = [*run_folder.FILES, run_folder.TRIALS, run_folder.SEARCH, PICTURE]


def tune(
    source: Any,
    out: str | Path | None = None,
    *,
    valid: Any = None,
    test: Any = None,
    unlabelled: Any = None,
    **options: Any,
) -> Search:
    """`train`, in which a setting may be a list of values or a range, such as `learning_rate="1e-5..1e-4"`."""
    if int(os.environ.get("WORLD_SIZE", "1")) > 1:
        raise UserError("tune gives each GPU its own trials. Start it once, without torchrun or accelerate launch.")
    fixed, space = take_space(gather(**options))
    settings, others = other_files(resolve(**fixed), valid=valid, test=test, unlabelled=unlabelled)
    settings = runs.checked(settings)
    encoders = {one.model for one in each_value(space, settings)}
    rows = read_rows(source, others, set().union(*map(training_keys, encoders)), settings)

    recipe = settings.of(*(group for group in RECIPE if group is not Hardware))
    work = fingerprint(__version__, recipe, list(space.items()), settings.prune, rows.digests["splits"])
    finish = fingerprint(settings.trials, results_language(settings))
    job = Job("tune", [source, *map(model_location, encoders)], FILES, work, finish)
    with claim_folder(out, settings, job) as claim:
        if not claim.finished:
            _write(*run_search(space, rows, settings, claim), rows, claim.results, results_language(settings))
        if out is None:
            search = _read(claim.results, settings.device)
            search.model.name = None
            return search
    return _read(Path(out).expanduser(), settings.device)


def _write(space: Space, trials: list[Trial], rows: TrainingRows, folder: Path, lang: str) -> None:
    from indotweet.tuning.picture import trials_picture

    best, names = best_trial(trials), short_names(list(space))
    assert best
    write_table(trial_table(trials), folder / run_folder.TRIALS)
    trials_picture(space, trials, folder / PICTURE, lang)
    record = {
        "best": {name: best.values[key] for key, name in names.items()},
        "trials": len(trials),
        "space": {names[key]: str(one) if isinstance(one, Range) else one for key, one in space.items()},
        "chosen_on": sorted(set(text_keys(rows.splits["valid"].text.tolist()))),
    }
    write_json(record, folder / run_folder.SEARCH)


def _read(folder: Path, device: str) -> Search:
    record = read_search(folder)
    assert record
    trials = pd.read_csv(folder / run_folder.TRIALS, keep_default_na=False, na_values=[""])
    return Search(load(folder, device=device), record["best"], trials)


def describe(search: Search) -> str:
    """The trials, best first, and the scores of the best."""
    table = search.trials.sort_values(["best", "valid_f1_macro"], ascending=False, kind="stable").drop(columns="best")
    formats: dict[Any, Any] = dict.fromkeys(search.best, value_text)
    formats |= dict.fromkeys(["valid_f1_macro", "valid_accuracy"], "{:.3f}".format)
    assert search.model.metrics
    valid = search.model.metrics["valid"]
    rows = sum(map(sum, valid["confusion"]))
    margin = 2 * math.sqrt(valid["f1_macro"] * (1 - valid["f1_macro"]) / rows)
    return (
        f"{table.to_string(index=False, formatters=formats, na_rep='')}\n\n"
        f"The best is trial {table['trial'].iloc[0]}: {values_text(search.best)}.\n"
        f"On {rows:,} validation rows a score is uncertain by about {margin:.2f}, and the best one is too high.\n"
        f"For a score to publish, pass --tuned {search.model.name} to compare.\n\n{train.describe(search.model)}"
    )
