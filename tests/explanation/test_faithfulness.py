import numpy as np
import pytest

from indotweet.explanation.faithfulness import faithfulness
from indotweet.statistics.novelty import novelty
from indotweet.text.attribution import Attribution


def predict_proba(texts):
    return np.array([[0.1, 0.9] if "bagus" in text else [0.5, 0.5] for text in texts])


@pytest.mark.parametrize(("scores", "fall"), [([0.1, 0.1, 2, 0.1, 0.1], 0.4), ([2, 0.1, 0.1, 0.1, 0.1], 0)])
def test_faithfulness_on_a_model_that_reads_one_word(scores, fall):
    words = ["menu", "ini", "bagus", "buat", "anak"]
    tweets = [Attribution(1, "b", words, scores, 1, 0, 1)] * 200
    result = faithfulness(tweets, [" ".join(words)] * 200, predict_proba, ["a", "b"], {"ini": 9}, seed=0)
    assert (result.attributed, result.frequent) == pytest.approx((fall, 0))
    assert result.random == pytest.approx(0.4 / 5, abs=0.02)


def test_novelty_is_judged_against_what_more_training_rows_would_bring():
    training = {"ppkm": 60, "warung": 38, "a": 1, "b": 1, "!": 500}
    far = novelty({"ppkm": 70, "mbg": 30}, training)
    assert (far.unseen, far.usual, far.words, far.far) == (0.3, 0.02, ["mbg"], True)
    assert not novelty({"ppkm": 98, "c": 2}, training).far
