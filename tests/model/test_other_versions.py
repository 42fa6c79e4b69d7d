import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from indotweet.model.other_versions import NODE_FIELDS, adapt
from indotweet.model.skops_files import load_estimator

ARCHIVE = Path(__file__).parents[1] / "fixtures" / "estimators-by-scikit-learn.zip"
"""For each version, the pairings that hold scikit-learn's own estimators, with a numeric column that has gaps."""


@pytest.mark.filterwarnings("error::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("version", ["1.6.1", "1.7.2", "1.8.0", "1.10.0"])
def test_what_another_scikit_learn_stored_gives_the_same_probabilities(version, tmp_path):
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(tmp_path)
    stored = json.loads((tmp_path / version / "expected.json").read_bytes())
    assert len(stored["probabilities"]) == 7
    for name, expected in stored["probabilities"].items():
        found = load_estimator(tmp_path / version / name).predict_proba(pd.DataFrame(stored["rows"]))
        np.testing.assert_allclose(found, expected, atol=1e-5, err_msg=name)


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("left_child", 0, "points outside"),
        ("right_child", 3, "points outside"),
        ("feature", 1, "points outside"),
        ("feature", -2, "points outside"),
        ("a_future_field", 1, "not a threshold"),
    ],
)
def test_a_tree_that_could_not_be_followed_safely_is_refused(field, value, message):
    model = DecisionTreeClassifier().fit([[0], [1]], [0, 1])
    stored = model.tree_.__getstate__()
    nodes = np.zeros(3, [*((name, stored["nodes"].dtype[name]) for name in NODE_FIELDS), ("a_future_field", int)])
    nodes[NODE_FIELDS] = stored["nodes"][NODE_FIELDS]
    model.tree_ = stored | {"nodes": nodes}
    adapt(model, 1)
    assert model.predict([[0], [1]]).tolist() == [0, 1]
    nodes[field][0] = value
    model.tree_ = stored | {"nodes": nodes}
    with pytest.raises(ValueError, match=message):
        adapt(model, 1)
