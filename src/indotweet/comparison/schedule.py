"""Running a comparison's fits: cheap ones first, each kept on disk as it ends, with results shown as they come."""

import json
import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from indotweet.comparison.fitting import Outcome, features_key, fit_pairings, fit_whole, prepare
from indotweet.comparison.folds import Split
from indotweet.comparison.plan import Plan
from indotweet.comparison.summary import duration
from indotweet.comparison.tables import Fit
from indotweet.comparison.workers import Call, core_count, gpu_slots, lost_workers_explained, on_cores, on_gpus
from indotweet.config import Settings
from indotweet.data.output.claims import fingerprint, whole_file
from indotweet.estimators.catalogue import MAJORITY, look_up
from indotweet.progress import bar, note
from indotweet.statistics.metrics import score

WORTH_SHARING = 1.0
"""Features that cost this much are fitted once a fold for all their classifiers. Cheaper ones let each report early."""
WORTH_A_PROCESS = 6.0
"""Seconds of work for which it pays to start one more process."""
TRAINING_PASSES = 2.0
"""A training step costs about this many times the embedding of its rows."""


@dataclass(frozen=True)
class Task:
    """Models that are fitted together on one split."""

    models: tuple[str, ...]
    split: Split
    seconds: float
    """A rough guess."""


class Ledger:
    """The finished fits: in memory for the tables, and on disk for --resume."""

    def __init__(self, plan: Plan, folder: Path) -> None:
        self.plan, self.folder = plan, folder
        self.splits = {(split.fold, split.size): split for split in plan.splits}
        self.fits: dict[str, dict[Split, Fit]] = {model: {} for model in plan.models}

    def path(self, model: str, fold: int, size: float | None) -> Path:
        """A file's name depends on its model's own settings, so changing them loses no other model's folds."""
        return self.folder / f"{fingerprint(model, self.plan.entries[model].identity(), fold, size)[:24]}.npz"

    def recall(self) -> None:
        for model in self.plan.models:
            for fold, size in self.splits:
                if (path := self.path(model, fold, size)).is_file():
                    with np.load(path) as saved:
                        facts = json.loads(str(saved["facts"]))
                        self._enter(Outcome(model, fold, size, saved["probabilities"], **facts))

    def record(self, outcome: Outcome) -> None:
        facts = json.dumps({name: getattr(outcome, name) for name in ("seconds", "covered", "training")})
        with whole_file(self.path(outcome.model, outcome.fold, outcome.size)) as path:
            np.savez(path, probabilities=outcome.probabilities, facts=facts)
        self._enter(outcome)

    def _enter(self, outcome: Outcome) -> None:
        split, fits = self.splits[outcome.fold, outcome.size], self.fits[outcome.model]
        metrics = score(self.plan.rows.codes[split.test], outcome.probabilities, self.plan.labels)
        fits[split] = Fit(
            outcome.model, split, outcome.probabilities, metrics, outcome.seconds, outcome.covered, outcome.training
        )
        metric = self.plan.settings.metric
        named = self.plan.say.texts["metrics"][metric]
        if len(fits) == len(self.splits):
            mean = np.mean([fit.metrics[metric] for fit in fits.values() if fit.split.size is None])
            note(f"{outcome.model:<18} {named} {mean:.3f}")
        elif self.plan.entries[outcome.model].is_head and split.size is None:
            note(f"  {outcome.model}, fold {split.fold}: {named} {metrics[metric]:.3f}")

    def missing(self, model: str) -> list[Split]:
        return [split for split in self.plan.splits if split not in self.fits[model]]


def run_plan(plan: Plan, folder: Path, slots: int | None) -> list[Fit]:
    """Every fit, in the plan's order. `slots` is the size of the Dask cluster, if there is one."""
    ledger = Ledger(plan, folder)
    ledger.recall()
    if done := sum(map(len, ledger.fits.values())):
        note(f"Resuming: {done:,} of {len(plan.models) * len(plan.splits):,} fits are finished.")
    stages = _stages(plan, ledger)
    training = {name: entry.settings for name, entry in plan.entries.items() if entry.is_head}
    heads = [(name, split) for name in training for split in ledger.missing(name)]
    waiting = [plan.entries[name].settings for name in plan.encoded if ledger.missing(name)]
    gpus = gpu_slots(plan.settings) if waiting else []
    encoders = {(one.model, one.max_length): one for one in waiting}
    pace = max((_measure_encoder(plan, one, bool(gpus)) for one in encoders.values()), default=0.0)
    work = sum(task.seconds for tasks in stages for task in tasks)
    jobs = slots or plan.settings.jobs or min(core_count(_memory(plan)), math.ceil(work / WORTH_A_PROCESS)) or 1
    frozen = [name for name in plan.encoded if name not in training]
    trained = sum(len(split.train) * training[name].epochs_for(len(split.train)) for name, split in heads)
    estimates = {
        "classical models": work / jobs,
        "embedding": pace * len(plan.texts) * (bool(frozen) and not any(ledger.fits[name] for name in frozen)),
        "fine-tuning": pace * TRAINING_PASSES * trained / max(len(gpus), 1),
    }
    parts = ", ".join(f"{part} {duration(seconds)}" for part, seconds in estimates.items() if seconds)
    total = sum(len(ledger.missing(model)) for model in plan.models)
    if parts:
        note(
            f"{total:,} fits on {len(plan.texts):,} rows. Expect roughly {duration(sum(estimates.values()))}: {parts}."
        )

    with bar(total, "Comparing", "fit") as progress, lost_workers_explained():

        def keep(results: Iterable[list[Outcome]]) -> None:
            for outcome in (outcome for outcomes in results for outcome in outcomes):
                ledger.record(outcome)
                progress.update()

        keep(fit_whole(*_whole(plan, MAJORITY, split)) for split in ledger.missing(MAJORITY))
        for tasks in stages:
            keep(on_cores(list(_calls(tasks, plan, ledger)), -1 if slots else jobs))
        keep(on_gpus([(fit_whole, _whole(plan, name, split)) for name, split in heads], gpus))
    return [ledger.fits[model][split] for model in plan.models for split in plan.splits]


def _whole(plan: Plan, name: str, split: Split) -> tuple[Any, ...]:
    return name, plan.models[name], plan.texts, plan.rows, split


def _stages(plan: Plan, ledger: Ledger) -> list[list[Task]]:
    """The classical fits still to do, in a stage for each kind of features. The encoder's comes last."""
    recipes = {name: look_up(one.kind) for name, one in plan.entries.items() if name != MAJORITY and not one.is_head}
    tweets_long = max(1.0, np.mean([len(text) for text in plan.texts]) / 300)
    stages, sharing = [], defaultdict(list)
    for name in sorted(recipes, key=lambda name: recipes[name].classifier.cost):
        sharing[features_key(plan.models[name].features)].append(name)
    for names in sharing.values():
        features = recipes[names[0]].features
        tasks = []
        for batch in [names] if features.cost >= WORTH_SHARING else [[name] for name in names]:
            for split in plan.splits:
                if todo := tuple(name for name in batch if split not in ledger.fits[name]):
                    fitting = sum(recipes[name].classifier.cost for name in todo)
                    cost = features.cost * tweets_long + fitting * (1 if features.gives == "vectors" else tweets_long)
                    tasks.append(Task(todo, split, cost * len(split.train) / 10_000))
        if tasks:
            stages.append(tasks)
    return sorted(stages, key=lambda tasks: (tasks[0].models[0] in plan.encoded, sum(task.seconds for task in tasks)))


def _calls(tasks: list[Task], plan: Plan, ledger: Ledger) -> Iterator[Call]:
    prepared = _prepare(tasks[0].models[0], plan, ledger)
    for task in tasks:
        yield fit_pairings, ({name: plan.models[name] for name in task.models}, prepared, plan.rows, task.split)


def _prepare(model: str, plan: Plan, ledger: Ledger) -> Any:
    features, name, start = plan.models[model].features, model.partition(":")[0], time.perf_counter()
    prepared = prepare(features, plan.texts, ledger.folder)
    if hasattr(features, "prepare"):
        plan.shared_seconds[name] = plan.shared_seconds.get(name, 0) + time.perf_counter() - start
    return prepared


def _memory(plan: Plan) -> float:
    """Roughly the bytes that one process needs: its libraries, its features, and a support vector kernel."""
    kernel = 8 * min(len(plan.texts), 14_000) ** 2 if any(":svc" in name for name in plan.models) else 0
    return 400e6 + max(kernel, 80 * sum(map(len, plan.texts)))


def _measure_encoder(plan: Plan, settings: Settings, on_gpu: bool) -> float:
    """Load an encoder now, to refuse a wrong one at once. Gives seconds a text."""
    from indotweet.neural.inference.embedder import Embedder

    embedder = Embedder(settings)
    sample = list(np.random.default_rng(0).permutation(plan.texts)[:1000])
    if (cut := embedder.tokens.truncated(embedder.tokens.normalize(sample)) / len(sample)) > 0.1:
        plan.remark("note_cut", share=f"{cut:.0%}", tokens=embedder.tokens.max_length)
    timed = sample[: 1000 if on_gpu else 24]
    embedder.embed(timed[:2])  # The first pass sets things up.
    start = time.perf_counter()
    embedder.embed(timed)
    return (time.perf_counter() - start) / len(timed)
