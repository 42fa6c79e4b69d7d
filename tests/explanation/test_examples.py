import numpy as np

from indotweet.explanation.examples import even_sample, shuffled_distinct


def test_a_sample_has_no_copies_and_favours_small_classes():
    predicted = np.repeat([0, 1, 2], [900, 90, 10])
    copies = np.arange(1000) // 2
    order = shuffled_distinct(copies, seed=0)
    sample = even_sample(order, predicted[order], size=65, keep=10)
    assert len(set(copies[sample])) == 65
    assert sample[:10].tolist() == order[:10].tolist()
    assert np.bincount(predicted[sample]).tolist() == [30, 30, 5]
