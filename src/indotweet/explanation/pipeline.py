"""The one way from a corpus to its attributions: choose the texts, then explain them roughly or in full."""

from collections.abc import Callable, Iterator
from dataclasses import replace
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
from indotweet.explanation.terms import term_table, tweet_terms
from indotweet.model.interface import Model
from indotweet.progress import note
from indotweet.text.attribution import Attribution
from indotweet.text.language import main_language
from indotweet.text.masking import mask_words, spaces_before

if TYPE_CHECKING:
    from indotweet.neural.attribution.explainer import Explainer

RANDOM = 200
"""A sample starts with this many texts drawn at random, on which a report checks the explanations."""
POOL = 10
"""The rest are chosen by class among this many times as many, so that a huge file need not be predicted whole."""
FEWEST_FOR_FAST = 300
"""Below this, a term's tweets are too few for their errors to average out, and the saving is seconds."""
LEADING_TERMS = 30
SHARE_IN_FULL, MOST_IN_FULL = 0.2, 1500
MOST_REMEMBERED = 5000

type Explained = tuple[Attribution, bool]
"""A row's attribution, and whether it was explained in full."""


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
    terms = (settings.language, settings.stop_words, settings.min_tweets) if settings.fast else None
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
    if 0 < settings.sample < (distinct := corpus.text.nunique()):
        pool = order[: POOL * settings.sample]
        order = even_sample(pool, predict(pool), settings.sample, RANDOM)
        note(f"Explaining {len(order):,} of the {distinct:,} distinct texts, drawn evenly from the classes.")
        return corpus.take(corpus.text.isin(corpus.text.iloc[order])), corpus.row[order[:RANDOM]]
    return corpus, corpus.row[order[:RANDOM]]


def attribute(model: Model, corpus: Corpus, settings: Settings, folder: Path | None = None) -> Iterator[Explained]:
    """Do the work, keeping the parts that are done in `folder`, and then give each row's result in order."""
    if len(corpus) > MOST_REMEMBERED:
        return _attribute(model.explainer(settings), corpus, settings, folder)
    if (key := explanation_key(model, corpus, settings)) not in model.remembered:
        model.remembered = {key: list(_attribute(model.explainer(settings), corpus, settings, folder))}
    return iter(model.remembered[key])


def as_shown(explained: Explained, text: str, settings: Settings) -> Tweet:
    """An attribution as terms and pages take it: with its spacing and, unless told not to, masked."""
    attribution, exact = explained
    words, scores, spaces = attribution.words, attribution.scores, spaces_before(attribution.words, text)
    if settings.mask:
        words, scores, spaces = mask_words(words, scores, spaces)
    return Tweet(**vars(replace(attribution, words=words, scores=scores)), spaces=spaces, exact=exact)


def _attribute(explainer: "Explainer", corpus: Corpus, settings: Settings, folder: Path | None) -> Iterator[Explained]:
    """With `fast`, every text gets a rough path, and those that the leading terms depend on most get a full one."""
    texts, rows = corpus.text.tolist(), corpus.row.tolist()
    rough = settings.fast and corpus.text.nunique() >= FEWEST_FOR_FAST
    results = explainer.results(texts, rough, folder)
    if not rough:
        return ((attribution, True) for attribution in explainer.attributions(texts, rows, results))

    terms = term_table(explainer.attributions(texts, rows, results), settings).query("rank <= 2 * @LEADING_TERMS")
    # A term's place among the leaders is least sure when few tweets hold it, and when it is near the edge.
    doubts = 1 / terms["tweets"] / (1 + ((terms["rank"] - LEADING_TERMS) / 8) ** 2)
    doubt = dict(zip(zip(terms["label"], terms.index, strict=True), doubts, strict=True))
    stakes = [
        sum(doubt.get((tweet.target, term), 0.0) for term in tweet_terms(tweet, settings))
        for tweet in explainer.attributions(texts, rows, results)
    ]
    ranked = corpus.text.iloc[np.argsort(-np.array(stakes), kind="stable")].drop_duplicates()
    chosen = corpus.text.isin(ranked[: min(int(SHARE_IN_FULL * len(ranked)), MOST_IN_FULL)]).to_numpy()
    again = corpus.take(chosen)
    full = explainer.attributions(
        again.text.tolist(), again.row.tolist(), explainer.results(again.text.tolist(), folder=folder)
    )
    return (
        (next(full), True) if redone else (tweet, False)
        for tweet, redone in zip(explainer.attributions(texts, rows, results), chosen, strict=True)
    )
