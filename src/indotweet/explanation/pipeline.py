"""The one way from a corpus to its attributions: choose the texts, then explain them, all or as needed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from indotweet import __version__
from indotweet.config import Settings
from indotweet.config.common import Seeding, Shortcuts
from indotweet.config.neural import Attributing
from indotweet.data.corpus import Corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.output.claims import fingerprint
from indotweet.errors import UserError
from indotweet.explanation.examples import Tweet, even_sample, shuffled_distinct
from indotweet.explanation.race import Race
from indotweet.model.interface import Model
from indotweet.progress import note
from indotweet.text.attribution import Attribution
from indotweet.text.language import main_language
from indotweet.text.masking import mask_words, spaces_before

if TYPE_CHECKING:
    from indotweet.neural.attribution.explainer import Explainer, Rows

RANDOM = 200
"""A sample starts with this many texts drawn at random, on which a report checks the explanations."""
POOL = 10
"""The rest are chosen by class among this many times as many, so that a huge file need not be predicted whole."""
FEWEST_FOR_FAST = 300
"""Below this, a term's tweets are too few for their errors to average out, and the saving is seconds."""
MOST_REMEMBERED = 5000

type Explained = tuple[Attribution, bool]
"""A row's attribution, and whether it was explained in full. Its scores are NaN if none were needed."""


def readable(model: Model, everything: Corpus, settings: Settings) -> tuple[Corpus, Settings]:
    """The rows that the model can read, and `settings` with their language for stop words, unless one was given."""
    corpus = everything.take(model.can_read(everything.text))
    if not len(corpus):
        raise UserError(f"No row of {corpus.name} has any text that the model reads. Name the text column with --text.")
    if "language" not in settings.model_fields_set:
        found = main_language(corpus.text.tolist())
        settings = settings.but(language=found if found in ("id", "en") else model.normalizer.language)
    return corpus, settings


def explanation_key(model: Model, corpus: Corpus, settings: Settings) -> str:
    """Changes with anything that would change the attributions. Every store of them goes by it."""
    reading = model.normalizer.to_dict(), model.neural.tokens.max_length if model.can_explain else None
    arithmetic = model.settings.precision, model.settings.fast, settings.precision
    terms = (settings.language, settings.stop_words, settings.min_tweets, settings.mask) if settings.fast else None
    every = settings.sample >= corpus.text.nunique()
    choices = settings.but(sample=0 if every else settings.sample).of(Attributing, Shortcuts, Seeding)
    rows = corpus.row.tolist(), replace(corpus, group=None).digest()
    return fingerprint(__version__, model.digest, reading, arithmetic, terms, choices, rows)


def choose(
    corpus: Corpus, predict: Callable[[np.ndarray], np.ndarray], settings: Settings
) -> tuple[Corpus, np.ndarray]:
    """The rows to explain, and the `row` of some that are a simple random sample of the different texts.

    `predict` gives the class numbers of the rows at some positions.
    """
    order = shuffled_distinct(duplicate_groups(corpus.text), settings.seed)
    if 0 < settings.sample < corpus.text.nunique():
        pool = order[: POOL * settings.sample]
        order = even_sample(pool, predict(pool), settings.sample, RANDOM)
        return corpus.take(corpus.text.isin(corpus.text.iloc[order])), corpus.row[order[:RANDOM]]
    return corpus, corpus.row[order[:RANDOM]]


def attribute(
    model: Model, chosen: Corpus, corpus: Corpus, settings: Settings, folder: Path | None = None
) -> Iterator[Explained]:
    """Explain the rows `chosen` from `corpus`, keeping the parts that are done in `folder`, and give them in order."""
    work = partial(_attribute, model, chosen, corpus.text.nunique(), settings, folder)
    if len(chosen) > MOST_REMEMBERED:
        return work()
    if (key := explanation_key(model, chosen, settings)) not in model.remembered:
        model.remembered = {key: list(work())}
    return iter(model.remembered[key])


def as_shown(explained: Explained, text: str, settings: Settings) -> Tweet:
    """An attribution as terms and pages take it: with its spacing and, unless told not to, masked."""
    attribution, exact = explained
    words, scores, spaces = attribution.words, attribution.scores, spaces_before(attribution.words, text)
    if settings.mask:
        words, scores, spaces = mask_words(words, scores, spaces)
    return Tweet(**vars(replace(attribution, words=words, scores=scores)), spaces=spaces, exact=exact)


def _attribute(
    model: Model, corpus: Corpus, whole: int, settings: Settings, folder: Path | None
) -> Iterator[Explained]:
    explainer, texts, rows = model.explainer(settings), corpus.text.tolist(), corpus.row.tolist()
    if (distinct := corpus.text.nunique()) < whole:
        note(f"Explaining {distinct:,} of the {whole:,} distinct texts, drawn evenly from the classes.")
    if settings.fast and distinct >= FEWEST_FOR_FAST:
        return _raced(explainer, texts, rows, settings, folder)
    return zip(explainer.attributions(texts, rows, explainer.results(texts, "Explaining", folder)), repeat(True))


def _raced(
    explainer: "Explainer", texts: list[str], rows: list[int], settings: Settings, folder: Path | None
) -> Iterator[Explained]:
    """Predict every text, and then follow the paths of those that a `Race` asks for."""

    def shown(some: list[str], results: "Rows") -> Iterator[Tweet]:
        found = explainer.attributions(some, range(len(some)), results)
        return (as_shown((each, False), text, settings) for each, text in zip(found, some, strict=True))

    predicted = explainer.results(texts, "Predicting", folder)
    race, latest = Race(shown(texts, predicted), settings), _Latest(predicted)
    for number, (positions, in_full) in enumerate(race.requests()):
        some, part = [texts[position] for position in positions], folder and folder / f"round-{number}"
        if part:
            part.mkdir(exist_ok=True)
        results = explainer.results(some, "Explaining" if in_full else "Sketching", part, predicted[positions])
        race.record(positions, shown(some, results), in_full)
        latest.rounds.append((positions, results))
    return zip(explainer.attributions(texts, rows, latest), race.in_full.tolist(), strict=True)


class _Latest:
    """Each text's result from the last round that had it."""

    def __init__(self, first: "Rows") -> None:
        self._first, self.rounds = first, list[tuple[np.ndarray, "Rows"]]()

    def __getitem__(self, texts: slice) -> np.ndarray:
        values = self._first[texts]
        for positions, results in self.rounds:
            within = slice(*np.searchsorted(positions, [texts.start, texts.stop]))
            values[positions[within] - texts.start] = results[within]
        return values
