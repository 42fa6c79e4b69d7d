"""Checking a model against people's answers, so that rows which it learned can never flatter it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import ndtr
from scipy.stats import hypergeom

from indotweet.config import Settings
from indotweet.data.corpus import Corpus
from indotweet.data.label_sheets.answers import NOT_CHANCE, Answers
from indotweet.data.run_folder import training_keys
from indotweet.errors import UserError
from indotweet.estimators.catalogue import build
from indotweet.model.baseline import Baseline
from indotweet.model.interface import Model
from indotweet.progress import note
from indotweet.statistics.checked_shares import FEWEST, Checked
from indotweet.statistics.cross_fitting import FOLDS, cross_fit

STAND_IN = "tfidf:lr"


def check(
    answers: Answers, corpus: Corpus, model: Model, probabilities: np.ndarray, copies: np.ndarray, settings: Settings
) -> Checked:
    """Pair the answers with predictions that owe nothing to them. `probabilities` and `copies` cover `corpus`."""
    rows = answers.rows
    seen = np.isin(copies, copies[model.has_seen(corpus.text.tolist())])
    surer = _surer(probabilities, rows)
    if not model.record.seen and ndtr(-surer) < 1e-4:
        seen[rows] = True  # Not every model records what it learned, but being surer of just these rows gives it away.
    learned = seen[rows]
    # A model that learned a part of the corpus meets its share of those rows in any draw, which biases no share. One
    # that learned the sheet knows the checked rows better than the rest, which does.
    learned_the_draw = hypergeom.sf(learned.sum() - 1, len(corpus), seen.sum(), len(rows)) < 0.01
    if not learned_the_draw and ndtr(surer) < NOT_CHANCE:
        raise UserError(
            "--checked needs rows drawn at random, but the model is far less sure of these than of the other tweets, "
            "as it is of a sheet drawn for training. Draw one to check with `indotweet sample FILE --out check.xlsx`."
        )
    own = probabilities[rows].argmax(1)
    checked = Checked(
        **vars(answers),
        probabilities=probabilities[rows],
        guesses=np.where(learned, -1, own),
        learned=int(learned.sum()),
    )
    recipe = _own_recipe(model)
    baseline = recipe is not None
    # A refit learns four fifths of the rows, which must not be more than the model did.
    refit = baseline and learned.mean() >= 1 - 1 / FOLDS
    testable = not learned.any() or (checked.accuracy.rows >= FEWEST and not refit)
    if testable and not learned_the_draw:
        return checked

    recipe = recipe or Settings(baseline=STAND_IN, language=settings.language, seed=settings.seed)
    note(
        f"The model learned {learned.sum():,} of the {len(rows):,} checked rows, so the ranges rest on "
        f"{recipe.baseline}, fitted without each fifth of them in turn."
    )
    learn = partial(_refit, corpus if baseline else replace(corpus, numeric=None), copies, model.labels, recipe)
    fresh = cross_fit(rows, answers.truth, copies, len(model.labels), learn, settings.seed)
    checked = replace(checked, probabilities=fresh[rows], corpus_probabilities=fresh)
    if testable:
        return checked
    checked = replace(checked, guesses=None, tested="refit" if baseline else "stand-in")
    # A model that gets even the rows that it learned wrong must not hide behind a better stand-in.
    return min(checked, replace(checked, guesses=own), key=lambda scored: scored.confusion.trace())


def _own_recipe(model: Model) -> Settings | None:
    """The settings that fit the model again in seconds, and with no memory of the rows left out, if there are any."""
    recipe = model.recipe if isinstance(model, Baseline) else None
    if recipe is None or training_keys(recipe.model):
        return None
    with suppress(UserError):  # The run may name a file of slang that is not on this machine.
        build(str(recipe.baseline), recipe)
        return recipe
    return None


def _refit(
    corpus: Corpus,
    copies: np.ndarray,
    labels: list[str],
    recipe: Settings,
    rows: np.ndarray,
    truth: np.ndarray,
    asked: np.ndarray,
) -> np.ndarray:
    known, others = corpus.take(rows), corpus.take(asked)
    names = [labels[index] for index in truth]
    fitted = Baseline.fit(str(recipe.baseline), known.text.tolist(), names, recipe, known.numeric, copies[rows])
    probabilities = pd.DataFrame(fitted.predict_proba(others.text.tolist(), others.numeric), columns=fitted.labels)
    return probabilities.reindex(columns=labels, fill_value=0.0).to_numpy()


def _surer(probabilities: np.ndarray, rows: np.ndarray) -> float:
    """By how many standard errors of a random draw the model is surer of `rows` than of the whole corpus."""
    sureness = probabilities.max(1)
    # Unlike the probabilities, their ranks have no outliers.
    ranks = np.searchsorted(np.sort(sureness), sureness) / len(sureness)
    error = ranks.std() * np.sqrt((1 - len(rows) / len(ranks)) / len(rows))
    return float((ranks[rows].mean() - ranks.mean()) / error) if error else 0.0
