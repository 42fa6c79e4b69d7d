import shutil
import zipfile

import numpy as np
import pytest
import skops.io
from sklearn.preprocessing import FunctionTransformer

from indotweet.config import resolve
from indotweet.errors import UserError
from indotweet.estimators.catalogue import BASELINES
from indotweet.model.baseline import ESTIMATOR, Baseline

FEW_TREES = {name: {"n_estimators": 20} for name in ("rf", "lightgbm", "xgboost", "adaboost")}


def fit(name, tweets, **options):
    return Baseline.fit(name, tweets["text"], tweets["label"], resolve(params=FEW_TREES, **options))


@pytest.mark.parametrize("name", [*BASELINES[:7], "bert:svc", "bert:rf"])
def test_a_saved_baseline_gives_the_same_probabilities_without_a_pickle(name, tweets, encoder, tmp_path):
    baseline = fit(name, tweets, model=encoder)
    expected = baseline.predict_proba(tweets["text"])
    assert (np.array(baseline.labels)[expected.argmax(1)] == tweets["label"]).mean() > 0.7
    baseline.save(tmp_path)
    assert Baseline.holds(tmp_path)
    assert Baseline.load(tmp_path, resolve()).predict_proba(tweets["text"]) == pytest.approx(expected)
    with zipfile.ZipFile(tmp_path / ESTIMATOR) as archive:
        assert not any(archive.read(member).startswith(b"\x80") for member in archive.namelist())


def test_a_moved_encoder_can_be_named_and_another_is_refused(tweets, encoder, run, tmp_path):
    copy, lexicon = shutil.copytree(encoder, tmp_path / "encoder"), tmp_path / "slang.tsv"
    lexicon.write_text(f"zzz\t{tweets['text'][0].split()[0]}\nyyy\tkata\n")
    baseline = fit("bert:lr", tweets, model=copy, lexicon=lexicon)
    expected = baseline.predict_proba(["zzz"])
    baseline.save(tmp_path / "model")
    shutil.rmtree(copy)
    lexicon.unlink()
    assert Baseline.load(tmp_path / "model", resolve(model=encoder)).predict_proba(["zzz"]) == pytest.approx(expected)
    with pytest.raises(UserError, match="not the encoder"):
        Baseline.load(tmp_path / "model", resolve(model=run))


def test_files_that_are_no_sound_baseline_are_refused(tweets, tmp_path):
    baseline = fit("tfidf:dt", tweets)
    baseline.pairing.classifier_.classifier_.tree_.children_left[0] = 10**6
    baseline.save(tmp_path)
    with pytest.raises(UserError, match="points outside"):
        Baseline.load(tmp_path, resolve())
    skops.io.dump(FunctionTransformer(shutil.which), tmp_path / ESTIMATOR)
    with pytest.raises(UserError, match=r"shutil\.which"):
        Baseline.load(tmp_path, resolve())
    (tmp_path / ESTIMATOR).write_bytes((tmp_path / ESTIMATOR).read_bytes()[:100])
    with pytest.raises(UserError, match="damaged"):
        Baseline.load(tmp_path, resolve())
