import numpy as np
import pytest

from indotweet.estimators.papers.lstm_capsnet.sequences import WordSequences
from indotweet.estimators.papers.word2vec import Word2Vec

TEXTS = ["harga beras", "harga beras mahal", "harga mahal", "harga"]


def test_words_keep_their_order_and_long_texts_are_cut():
    sequences = WordSequences(max_words=3).fit(TEXTS).transform(["mahal zzz harga", "", "beras " * 9])
    assert sequences.padded(np.arange(3))[0].tolist() == [[3, 1, 0], [0, 0, 0], [2, 2, 2]]


def test_weights_are_tfidf_scaled_to_average_one():
    weights = WordSequences().fit(TEXTS).transform(["mahal harga"]).padded(np.arange(1))[1]
    idf = np.array([1 + np.log(5 / 3), 1])
    assert weights[0] == pytest.approx(idf / idf.mean())


def test_a_mean_vector_is_the_mean_of_the_sequence():
    sequences = WordSequences(Word2Vec()).fit(TEXTS).transform(["mahal harga harga zzz"])
    mean = sequences.vectors[sequences.ids].mean(axis=0)
    assert Word2Vec().fit(TEXTS).transform(["mahal harga harga zzz"])[0] == pytest.approx(mean, abs=1e-7)
