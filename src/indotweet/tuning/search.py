"""A whole search: check every value, run the trials, and write the best one's run."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from indotweet.comparison.workers import gpu_slots, lost_workers_explained, on_gpus
from indotweet.config import Settings
from indotweet.config.comparison import results_language
from indotweet.data.output.claims import Claim
from indotweet.errors import UserError
from indotweet.estimators.params_check import check_params
from indotweet.estimators.variations import kind_of, settings_read_by, uses_encoder, vary
from indotweet.model import runs
from indotweet.model.interface import Model
from indotweet.model.training_rows import TrainingRows
from indotweet.progress import note
from indotweet.tuning.proposals import proposals, trial_count
from indotweet.tuning.running import BaselineTrials, fine_tuning_trial, run_of
from indotweet.tuning.space import Range, Space, default_space
from indotweet.tuning.trials import Trial, best_trial, kept_trials, values_text


@dataclass
class Search:
    """The result of `tune`."""

    model: Model
    """The best trial's."""
    best: dict[str, Any]
    """Its values of the settings that were searched."""
    trials: pd.DataFrame
    """`trials.csv`."""

    def _repr_html_(self) -> str:
        return self.trials.to_html(index=False, na_rep="")


def each_value(space: Space, settings: Settings) -> list[Settings]:
    """The first settings of the space, and then those with each other value or end of a range. All are checked."""
    kind = kind_of(settings)
    for key in space:
        if key in Settings.model_fields and key not in settings_read_by(kind):
            raise UserError(
                f"--{key.replace('_', '-')} does nothing for {kind}. "
                "List a baseline's hyperparameters with --set, as in --set params.lr.C=0.3,1,3."
            )
    lists = {key: [one.low, one.high] if isinstance(one, Range) else one for key, one in space.items()}
    first = {key: values[0] for key, values in lists.items()}
    others = [first | {key: value} for key, values in lists.items() for value in values[1:]]
    return [vary(kind, settings, values) for values in [first, *others]]


def run_search(space: Space, rows: TrainingRows, settings: Settings, claim: Claim) -> tuple[Space, list[Trial]]:
    """The space that was searched, and its trials. The best one's run is in `claim.results`."""
    kind, lang, folder = kind_of(settings), results_language(settings), claim.work
    width = _try_out(each_value(space, settings), rows)
    space, start = (space, None) if space else default_space(kind, vary(kind, settings, {}), width)
    count, done = trial_count(space, start is None, settings.trials), kept_trials(folder)
    note(
        f"{count:,} trials of {kind} over {', '.join(space)}: training on {len(rows.splits['train']):,} rows, "
        f"and scoring on {len(rows.splits['valid']):,} for validation."
    )
    if done:
        note(f"Resuming: {len(done):,} trials are done.")
    best = best_trial(done)
    for path in folder.glob("run-*"):  # What an interruption left.
        if not best or path != run_of(best, folder):
            shutil.rmtree(path)
    waiting = ((one, vary(kind, settings, one.values)) for one in proposals(space, start, count, done, settings.seed))
    if settings.baseline:
        baseline = BaselineTrials(rows, folder)
        results: Iterator[Trial] = (baseline(trial, own) for trial, own in waiting)
    else:
        calls = ((fine_tuning_trial, (trial, rows, own, folder, lang)) for trial, own in waiting)
        results = on_gpus(calls, gpu_slots(settings))
    with lost_workers_explained():
        for trial in results:
            done.append(trial)
            if trial.state != "failed":  # It is tried again on resuming.
                trial.keep(folder)
            best = best_trial(done)
            for other in done:
                if other is not best:
                    shutil.rmtree(run_of(other, folder), ignore_errors=True)
            outcome = trial.error or f"validation macro F1 {trial.f1_macro:.3f}"
            note(f"Trial {trial.number} of {count} {trial.state} ({values_text(trial.values)}): {outcome}")
    if not best:
        raise UserError(f"Every trial failed. {done[0].error}")
    if settings.baseline:
        runs.finish(runs.fit(rows, vary(kind, settings, best.values)), rows, claim.results, lang)
    else:
        shutil.copytree(run_of(best, folder), claim.results, dirs_exist_ok=True)
    return space, done


def _try_out(variants: list[Settings], rows: TrainingRows) -> int:
    """Refuse now what would fail hours into the search. Gives the width of the first encoder, if there is one."""
    kind, train, widths = kind_of(variants[0]), rows.splits["train"], []
    if uses_encoder(kind):
        from indotweet.neural.inference.embedder import Embedder

        encoders = {(one.model, one.max_length, one.pooling): one for one in variants}
        widths = [Embedder(one).width for one in encoders.values()]
    for one in variants if variants[0].baseline else []:
        check_params([kind], one, train.text.tolist(), rows.truth["train"].tolist())
    return widths[0] if widths else 0
