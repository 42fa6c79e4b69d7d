import pytest

from indotweet.config import resolve
from indotweet.errors import UserError
from indotweet.estimators.catalogue import FEATURES

bow = FEATURES["bow"].make


@pytest.mark.parametrize(
    ("options", "text", "words"),
    [
        ({}, "Siswa yang keracunan gak ditolong https://t.co/x", "siswa racun tidak tolong"),
        ({"language": "en"}, "The actors were not convincing.", "actor not convinc"),
        ({"normalize": "none"}, "Siswa yang keracunan!", "siswa yang keracunan"),
    ],
)
def test_stop_words_go_negators_stay_and_words_become_stems(options, text, words):
    assert bow(resolve(**options)).prepare([text]).texts == [words.split()]


def test_counts_only_the_terms_of_the_training_texts():
    features = bow(resolve()).fit(["harga beras", "harga beras naik", "harga"])
    assert features.terms == ["harga", "beras"]
    assert features.transform(["beras beras naik", "", "harga"]).toarray().tolist() == [[0, 2], [0, 0], [1, 0]]


def test_texts_without_a_shared_word_are_refused():
    with pytest.raises(UserError, match="No word other than stop words"):
        bow(resolve()).fit(["yang dan", "yang beras"])
