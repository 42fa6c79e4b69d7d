import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_union

from indotweet.config import resolve
from indotweet.errors import UserError
from indotweet.estimators.tfidf import Tfidf, make

TEXTS = np.array(
    ["harga naik naik lagi", "harga turun", "jalan macet lagi", "a macet", "", "harga baru sekali", "baru saja"], object
)


def test_counting_once_gives_scikit_learns_weights_from_the_training_rows_alone():
    train, test = np.arange(5), np.array([5, 6])
    shared = {"min_df": 2, "sublinear_tf": True}
    theirs = make_union(
        TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+", **shared),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), **shared),
    ).fit(TEXTS[train])
    counts = Tfidf().prepare(TEXTS)
    ours = Tfidf().fit(counts[train])
    assert "baru" not in ours.get_feature_names_out()
    for rows in (train, test):
        expected = theirs.transform(TEXTS[rows]).toarray()
        assert ours.transform(counts[rows]).toarray() == pytest.approx(expected, abs=1e-6)
        assert ours.transform(TEXTS[rows]).toarray() == pytest.approx(expected, abs=1e-6)


def test_library_defaults_are_the_librarys():
    ours = make(resolve(library_defaults=True)).fit_transform(TEXTS)
    assert ours.toarray() == pytest.approx(TfidfVectorizer().fit_transform(TEXTS).toarray(), abs=1e-6)


def test_texts_without_terms():
    assert Tfidf().fit(TEXTS).transform(["", None]).nnz == 0
    with pytest.raises(UserError, match="No term"):
        Tfidf().fit(["", " "])
