import re
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.utils.estimator_checks import check_estimator

from indotweet import estimators
from indotweet.config import resolve
from indotweet.errors import UserError
from indotweet.model.baseline import Baseline

PLANTED = {"buruk": "negative", "jadwal": "neutral", "mantap": "positive"}
FILLERS = ["harga", "beras", "pasar", "warga", "jalan", "kota", "desa", "sekolah", "dokter", "pajak"]
QUICK = {"epochs": 3, "hidden": 16, "learning_rate": 0.02}
SETTINGS = resolve(keywords=list(PLANTED), params={"lstm": QUICK, "capsnet": QUICK})
PAIRINGS = [
    "bow:j48",
    "bow:csbs",
    "bow:hybrid",
    "bwf:mnb",
    "hotspot:j48",
    "hotspot:lr",
    "tfidf:gnb",
    "word2vec:mnb",
    "word2vec:gnb",
    "tfidf:lstm",
    "word2vec:capsnet",
]


def corpus(rows, seed):
    random = np.random.default_rng(seed)
    words = [list(PLANTED)[row % 3] for row in range(rows)]
    texts = [" ".join(random.permutation([word, word, *random.choice(FILLERS, 3)])) for word in words]
    return texts, [PLANTED[word] for word in words]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize(
    "name", ["LogisticClassifier", "J48", "MultinomialBayes", "GaussianBayes", "CSBS", "Hybrid", "XMeans"]
)
def test_passes_scikit_learns_checks(name):
    results = check_estimator(getattr(estimators, name)(), on_fail=None)
    assert [(each["check_name"], each["exception"]) for each in results if each["status"] == "failed"] == []


@pytest.mark.parametrize("name", PAIRINGS)
def test_learns_repeats_itself_and_survives_saving(name, tmp_path):
    texts, labels = corpus(30, 1)
    texts += ["", "zzz 😀"]
    model = Baseline.fit(name, *corpus(210, 0), SETTINGS)
    probabilities = model.predict_proba(texts)
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert np.mean(np.array(model.labels)[probabilities[:30].argmax(axis=1)] == labels) >= 0.85
    assert np.array_equal(Baseline.fit(name, *corpus(210, 0), SETTINGS).predict_proba(texts), probabilities)
    model.save(tmp_path)
    loaded = Baseline.load(tmp_path, resolve())
    assert np.array_equal(loaded.predict_proba(texts), probabilities)
    assert loaded.predict_proba([""]) == pytest.approx(probabilities[30:31], abs=1e-5)


@pytest.mark.parametrize("classifier", ["j48", "mnb", "gnb", "csbs", "hybrid"])
def test_a_numeric_column_can_decide_alone(classifier, tmp_path):
    amounts = pd.DataFrame({"amount": [*range(-20, 10), *range(900, 930)]}, dtype=float)
    Baseline.fit(f"bow:{classifier}", ["toko buku"] * 60, ["a"] * 30 + ["b"] * 30, resolve(), amounts).save(tmp_path)
    new = pd.DataFrame({"amount": [-4.5, 915.5]})
    assert Baseline.load(tmp_path, resolve()).predict_proba(["toko buku"] * 2, new).argmax(axis=1).tolist() == [0, 1]


def test_a_saved_tree_comes_with_its_rules_and_ranked_features(tmp_path):
    texts = ["harga mahal"] * 4 + ["harga beras"] * 12
    Baseline.fit("bow:j48", [*texts, "beras mahal"], ["bad"] * 4 + ["fine"] * 12 + ["bad"], resolve()).save(tmp_path)
    rules = (tmp_path / "rules.txt").read_text().splitlines()
    assert rules[-2:] == ["IF mahal > 0 THEN bad  (5 rows, 0 wrong)", "OTHERWISE fine  (12 rows, 0 wrong)"]
    best = pd.read_csv(tmp_path / "information_gain.csv").iloc[0]
    entropy = -(5 / 17 * np.log2(5 / 17) + 12 / 17 * np.log2(12 / 17))
    assert best.tolist() == [1, "mahal", pytest.approx(entropy, abs=1e-6)]


@pytest.mark.parametrize(
    ("name", "reason"), [("bow:lstm", "words in order"), ("word2vec:csbs", "non-negative"), ("bwf:j48", "--keywords")]
)
def test_a_pairing_that_cannot_work_is_refused_with_the_reason(name, reason):
    with pytest.raises(UserError, match=reason):
        estimators.build(name)


@pytest.mark.parametrize(("paper", "count"), [(2, 9), (3, 3), (4, 4), (5, 12)])
def test_each_papers_config_names_models_that_can_be_built(paper, count):
    (path,) = (Path(__file__).parents[2] / "configs").glob(f"paper{paper}*.yaml")
    settings = resolve(path, keywords="harga")
    assert len([estimators.build(name, settings) for name in settings.models]) == count


@pytest.mark.parametrize("normalize", ["indobertweet", "none"])
@pytest.mark.parametrize("name", ["tfidf:j48", "bow:j48", "hotspot:j48", "word2vec:gnb"])
def test_a_saved_baseline_holds_no_phone_address_or_mention(name, normalize, tmp_path):
    texts, labels = corpus(60, 0)
    texts[::3] = [f"{text} @zqxuser zqxmail@contoh.com 0812-7777-7777" for text in texts[::3]]
    Baseline.fit(name, texts, labels, resolve(normalize=normalize)).save(tmp_path)
    with zipfile.ZipFile(tmp_path / "estimator.skops") as archive:
        strings = re.findall(r'"content": "\\"(.*)\\""', archive.read("schema.json").decode())
    readable = [path.read_text(encoding="utf-8") for path in tmp_path.glob("rules.txt")]
    written = " ".join([*strings, *readable])
    assert "buruk" in written
    assert not re.search("zqx|contoh|0812|7777", written)
