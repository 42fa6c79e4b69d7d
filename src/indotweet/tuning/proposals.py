"""Which settings to try next: each point of a grid in turn, or Optuna's guess from the trials so far."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from indotweet.tuning.space import Range, Space, rounded
from indotweet.tuning.trials import Trial

DEFAULT_TRIALS = 12
RANDOM_TRIALS = 5
"""Trials drawn at random, before Optuna's sampler has enough to learn from."""
DRAWS = 100
"""How often to draw again when the settings have been tried already."""


def grid_size(space: Space) -> float:
    """The number of different settings."""
    return math.prod(
        len(one) if isinstance(one, list) else one.high - one.low + 1 if one.whole else math.inf
        for one in space.values()
    )


def trial_count(space: Space, listed: bool, asked: int | None) -> int:
    """A grid that the user `listed` is tried whole, unless fewer trials are `asked` for."""
    whole = listed and all(isinstance(one, list) for one in space.values())
    return int(min(grid_size(space), asked or (math.inf if whole else DEFAULT_TRIALS)))


def proposals(
    space: Space, start: dict[str, Any] | None, count: int, done: Sequence[Trial], seed: int
) -> Iterator[Trial]:
    """The trials still to run, of which `start` is the first. `done` may grow between one and the next."""
    numbers, taken = {trial.number for trial in done}, [trial.values for trial in done]
    for number in range(1, count + 1):
        if number in numbers:
            continue
        candidates = _grid(space) if count == grid_size(space) else _guesses(space, done, (seed + number) % 2**31)
        values = start if start and start not in taken else next((one for one in candidates if one not in taken), None)
        if values is not None:
            taken.append(values)
            yield Trial(number, values)


def _grid(space: Space) -> Iterator[dict[str, Any]]:
    axes = [one if isinstance(one, list) else range(int(one.low), int(one.high) + 1) for one in space.values()]
    return (dict(zip(space, point, strict=True)) for point in product(*axes))


def _guesses(space: Space, done: Sequence[Trial], seed: int) -> Iterator[dict[str, Any]]:
    """The study is built anew from the finished trials, so a search that was interrupted goes on as it would have."""
    import optuna
    from optuna.distributions import CategoricalDistribution, FloatDistribution, IntDistribution

    def distribution(one: list[Any] | Range) -> Any:
        if isinstance(one, list):  # By position, since a value may be a list itself.
            return CategoricalDistribution(range(len(one)))
        if one.whole:
            return IntDistribution(int(one.low), int(one.high), log=one.log)
        return FloatDistribution(one.low, one.high, log=one.log)

    verbosity, distributions = optuna.logging.get_verbosity(), {key: distribution(one) for key, one in space.items()}
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    sampler = optuna.samplers.TPESampler(n_startup_trials=RANDOM_TRIALS, seed=seed)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    optuna.logging.set_verbosity(verbosity)
    for trial in sorted(done, key=lambda trial: trial.number):
        params = {
            key: one.index(trial.values[key]) if isinstance(one, list) else trial.values[key]
            for key, one in space.items()
        }
        study.add_trial(
            optuna.trial.create_trial(params=params, distributions=distributions, value=trial.f1_macro or 0)
        )
    for _ in range(DRAWS):
        drawn = study.ask(distributions).params
        yield {key: _value(one, drawn[key]) for key, one in space.items()}
        study.sampler = optuna.samplers.RandomSampler(seed := (seed + 1) % 2**31)
    if grid_size(space) < math.inf:
        yield from _grid(space)


def _value(one: list[Any] | Range, drawn: Any) -> Any:
    if isinstance(one, list):
        return one[drawn]
    return drawn if one.whole or not one.low <= rounded(drawn) <= one.high else rounded(drawn)
