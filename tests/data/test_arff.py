import numpy as np
import pytest
from scipy import sparse
from scipy.io import arff

from indotweet.data.arff import read_arff, write_arff
from indotweet.errors import UserError

HEADER = (
    "% made by Weka\n@RELATION t\n@ATTRIBUTE 'the text' STRING\n@attribute n real\n@attribute y {no, 'ya ya'}\n@DATA\n"
)


def test_scipy_reads_back_the_same_numbers(tmp_path):
    matrix = np.random.default_rng(0).normal(size=(4, 2)).astype(np.float32)
    write_arff(tmp_path / "a.arff", matrix, ["e1", "e2"])
    rows, _ = arff.loadarff(tmp_path / "a.arff")
    assert np.array_equal(np.array(rows.tolist(), dtype=np.float32), matrix)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_awkward_names_and_labels_survive(tmp_path, form):
    matrix = [[0, 1.5, 0], [0, 0, 0], [-2, 0, 0.1], [1, 1, 1]]
    names, labels = ["label", "jum'at, 5%", "a\\b\n😀"], ["?", "{x}", None, "it's"]
    write_arff(tmp_path / "a.arff", form(matrix), names, labels)
    table = read_arff(tmp_path / "a.arff")
    assert list(table) == [*names, "label_"]
    assert table[names].to_numpy().tolist() == matrix
    assert table["label_"].fillna("missing").tolist() == ["?", "{x}", "missing", "it's"]


def test_reads_quotes_comments_gaps_weights_and_sparse_rows():
    table = read_arff(HEADER + "'naik 5%, jum\\'at\\nini',1,no % why\r\n\n\"b\", ?, 'ya ya', {2}\n{0 c}\n")
    assert table["the text"].tolist() == ["naik 5%, jum'at\nini", "b", "c"]
    assert table["n"].fillna(-1).tolist() == [1, -1, 0]
    assert table["y"].tolist() == ["no", "ya ya", "no"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "two words,1,no\n", "Line 7 .* 3 values, but holds 4"),
        (HEADER + "{9 a}\n", "indexes below 3"),
        (HEADER + "a,banyak,no\n", "banyak"),
        ("@relation t\n@attribute a string\n", "no @data"),
        ("text,label\na,b\n", "Line 1"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause(text, message):
    with pytest.raises(UserError, match=message):
        read_arff(text)
