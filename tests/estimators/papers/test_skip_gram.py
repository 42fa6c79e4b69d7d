import numpy as np
import pytest

from indotweet.estimators.papers import skip_gram as module
from indotweet.estimators.papers.skip_gram import NEGATIVES, NOISE, skip_gram


def test_an_update_follows_the_gradient_of_the_papers_objective():
    random = np.random.default_rng(0)
    tables = random.normal(0, 0.3, (2, 6, 4))
    words, others, pairs = (
        random.integers(6, size=(2, 3)),
        random.integers(6, size=(2, 5 + NOISE)),
        random.random((2, 3, 5)),
    )

    def objective(vectors, contexts):
        total = 0.0
        for (run, place, other), weight in np.ndenumerate(pairs):
            scores = contexts[others[run]] @ vectors[words[run, place]]
            total -= weight * (np.logaddexp(0, -scores[other]) + NEGATIVES * np.logaddexp(0, scores[5:]).mean())
        return total

    moved, direction = tables.copy(), random.normal(0, 1e-5, tables.shape)
    gradients = module._gradients(tables[0][words], tables[1][others], pairs)
    for table, rows, gradient in zip(moved, (words, others), gradients, strict=True):
        module._add(table, rows, gradient, 1.0)
    slope = (objective(*tables + direction) - objective(*tables - direction)) / 2
    assert ((moved - tables) * direction).sum() == pytest.approx(slope, rel=1e-4)


def planted(subjects, words, texts, length):
    """Each text draws on the words of one subject."""
    random = np.random.default_rng(0)
    ids = np.arange(texts)[:, None] % subjects * words + random.integers(words, size=(texts, length))
    return ids.ravel(), np.arange(texts + 1) * length, subjects * words


@pytest.mark.parametrize(("subjects", "words", "texts", "length"), [(20, 10, 2000, 3), (2, 3, 300, 200)])
def test_words_lie_nearest_those_that_share_their_texts(subjects, words, texts, length):
    """A window wider than the short texts must not reach the next; six very common words must not diverge."""
    vectors = skip_gram(*planted(subjects, words, texts, length), dimensions=32, window=10, epochs=10, seed=0)
    assert np.linalg.norm(vectors, axis=1).max() < 20
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = np.argsort(-vectors @ vectors.T, axis=1)[:, :words]
    assert (nearest // words == np.arange(len(vectors))[:, None] // words).all()


def test_the_seed_decides_the_vectors():
    first, again, other = (skip_gram(*planted(3, 5, 60, 8), 8, 5, 3, seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)


def test_one_word_alone_gives_a_finite_vector():
    assert np.isfinite(skip_gram(np.array([0]), np.array([0, 0, 1]), 1, 4, 5, 30, 0)).all()
