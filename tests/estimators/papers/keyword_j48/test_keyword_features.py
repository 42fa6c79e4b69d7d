import numpy as np
import pytest

from indotweet.errors import UserError
from indotweet.estimators.papers.keyword_j48.keyword_features import KeywordFeatures
from indotweet.estimators.papers.word2vec import Word2Vec

SICK, MONEY = ["racun", "muntah", "mual", "dokter"], ["pajak", "dana", "gaji", "utang"]
RANDOM = np.random.default_rng(0)
TEXTS = [" ".join(RANDOM.choice(words, 6)) for words in [SICK, MONEY] * 200]


def test_keeps_the_terms_whose_cosine_reaches_the_threshold():
    features = KeywordFeatures(["keracunan"], similarity=0.5, nearest=None).fit(TEXTS)
    word2vec = Word2Vec().fit(TEXTS)
    unit = dict(zip(word2vec.terms, (vector / np.linalg.norm(vector) for vector in word2vec.vectors_), strict=True))
    assert set(features.terms) == set(SICK)
    assert features.similarity_ == pytest.approx([unit[term] @ unit["racun"] for term in features.terms], abs=1e-5)


def test_a_row_without_a_kept_term_stays_as_zeros():
    features = KeywordFeatures(["pajak"], nearest=3).fit(TEXTS)
    assert features.transform(["muntah mual", "dana dana gaji"]).sum(axis=1).ravel().tolist() == [[0, 3]]


def test_a_phrase_is_one_term():
    features = KeywordFeatures(["dana pajak"], nearest=0).fit(TEXTS)
    assert features.transform(["dana pajak", "pajak dana"]).toarray().tolist() == [[1], [0]]


def test_a_missing_keyword_is_named_and_the_others_go_on(capsys):
    assert KeywordFeatures(["muntha", "gaji"], nearest=0).fit(TEXTS).keyword_.tolist() == [1]
    assert "Did you mean muntah?" in capsys.readouterr().err


@pytest.mark.parametrize(("keywords", "message"), [(["gempa"], "fewer than 2"), (["yang"], "stop word"), ([], "none")])
def test_unusable_keywords_are_refused(keywords, message):
    with pytest.raises(UserError, match=message):
        KeywordFeatures(keywords).fit(TEXTS)
