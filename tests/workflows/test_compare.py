import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats
from sklearn.metrics import f1_score, precision_score, recall_score

import indotweet
from indotweet.cli import main
from indotweet.comparison.schedule import Ledger
from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.estimators.catalogue import CLASSIFIERS, FEATURES
from indotweet.estimators.pairing import Pairing
from indotweet.render.sentences import Sentences

FEW_TREES = {name: {"n_estimators": 10} for name in ("rf", "lightgbm", "xgboost", "adaboost")}
SMALL = ["--models", "tfidf:lr,tfidf:dt,tfidf:svc", "--folds", "3"]
KILL_AFTER_FIVE_FITS = """
import os, sys
from indotweet.cli import main
from indotweet.comparison.schedule import Ledger
record = Ledger.record
def record_then_die(self, outcome):
    record(self, outcome)
    if sum(map(len, self.fits.values())) == 5:
        os.kill(os.getpid(), 9)
Ledger.record = record_then_die
main(sys.argv[1:])
"""


def invented(rows, seed=0, words=8):
    random = np.random.default_rng(seed)
    vocabulary = ["".join(random.choice(list("abdegiklmnoprstu"), 6)) for _ in range(300)]
    return [" ".join(random.choice(vocabulary, words)) for _ in range(rows)]


@pytest.fixture(scope="module")
def noisy(tmp_path_factory):
    """Half of the rows hold a word that gives their label. The first is labelled against its words."""
    labels = np.resize(["<b>bad</b>", "=good"], 150)
    hints = np.where(np.arange(150) % 4 < 2, np.resize(["buruk", "bagus"], 150), "")
    rows = pd.DataFrame({"text": pd.Series(invented(150)) + " " + hints, "label": labels})
    rows.loc[0, "text"] = "bagus bagus bagus <script> @budi budi@contoh.com 081277777777"
    path = tmp_path_factory.mktemp("noisy") / "noisy.csv"
    rows.to_csv(path, index=False)
    return str(path)


@pytest.fixture(scope="module")
def plain(noisy, tmp_path_factory):
    out = tmp_path_factory.mktemp("plain")
    assert main(["compare", noisy, "--out", str(out), *SMALL]) == 0
    return out


@pytest.fixture
def no_pictures(monkeypatch):
    monkeypatch.setattr("indotweet.comparison.page.write_comparison", lambda result, folder: None)


def assert_same_tables(out, plain):
    for name in ("scores", "summary", "pvalues", "predictions", "per_class", "confusion", "disputed"):
        tables = [pd.read_csv(run / f"{name}.csv").drop(columns="seconds", errors="ignore") for run in (out, plain)]
        pd.testing.assert_frame_equal(*tables, check_exact=True)


def test_the_tables_follow_from_the_predictions(plain):
    scores, predictions = pd.read_csv(plain / "scores.csv"), pd.read_csv(plain / "predictions.csv")
    for (model, fold), rows in predictions.groupby(["model", "fold"]):
        written = scores.set_index(["model", "fold"]).loc[(model, fold)]
        for name, metric in {"f1": f1_score, "precision": precision_score, "recall": recall_score}.items():
            expected = metric(rows["label"], rows["predicted"], average="macro", zero_division=0)
            assert written[f"{name}_macro"] == pytest.approx(expected)
    folds = predictions.pivot(index="row", columns="model", values="fold")
    assert folds.shape == (150, 4)
    assert (folds.nunique(axis=1) == 1).all()
    f1 = scores.pivot(index="fold", columns="model", values="f1_macro")
    summary = pd.read_csv(plain / "summary.csv", index_col="model")
    assert summary["f1_macro_mean"].is_monotonic_decreasing
    assert summary["f1_macro_std"].to_dict() == pytest.approx(f1.std().to_dict())
    pair = pd.read_csv(plain / "pvalues.csv").set_index(["model_a", "model_b", "metric"])
    t = stats.ttest_rel(f1["tfidf:lr"], f1["majority"]).statistic / np.sqrt(1 + 3 * 50 / 100)
    assert pair.loc[("tfidf:lr", "majority", "f1_macro"), "p_corrected"] == pytest.approx(2 * stats.t.sf(t, 2))


def test_the_report_is_offline_and_lists_the_wrong_label_as_text(plain):
    page = (plain / "report.html").read_text(encoding="utf-8")
    assert pd.read_csv(plain / "disputed.csv")["row"][0] == 1
    assert "bagus &lt;script&gt;" in page
    assert not re.search("budi|contoh|7777777", page + (plain / "disputed.csv").read_text(encoding="utf-8"))
    assert not any(part in page for part in ("<script", "<b>", "http:", "https:"))
    assert "cannot be told apart from it" in page
    assert "TF-IDF + logistic regression" in page
    assert (plain / "confusion_tfidf_lr.png").is_file()
    assert (plain / "summary.tex").read_text().isascii()


def test_the_page_sorts_numbered_labels_and_says_what_it_leaves_out(tmp_path, monkeypatch):
    monkeypatch.setattr("indotweet.comparison.page.DISPUTES_SHOWN", 1)
    monkeypatch.setattr("indotweet.comparison.page.MOST_CELLS", 9)
    labels, hints = np.resize([10, 2, 1], 90), np.resize(["bagus", "biasa", "buruk"], 90)
    labels[[30, 60]] = 1
    rows = pd.DataFrame({"text": [f"{hint} {text}" for hint, text in zip(hints, invented(90, words=1), strict=True)]})
    (tmp_path / "rated.csv").write_text("Ratings of May,\n" + rows.assign(label=labels).to_csv(index=False))
    result = indotweet.compare(tmp_path / "rated.csv", tmp_path / "out", models="bow:mnb,bow:lr", folds=3)
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"<th><bdi>(\d+)</bdi><br>(\d+) rows", page) == [("1", "32"), ("2", "30"), ("10", "28")]
    assert sorted(result.disputed[["row", "sheet_row"]].to_numpy().tolist()) == [[31, 33], [61, 63]]
    assert re.search(r"<tr><td>(33|63)</td><td><bdi>1</bdi></td><td><bdi>10</bdi>", page)
    assert "shows 1 of the 2: the most confident" in page
    assert "shows 1 of the 2 models" in page


def test_killed_and_resumed_gives_the_same_tables(noisy, plain, tmp_path, monkeypatch, no_pictures):
    command = ["compare", noisy, "--out", str(tmp_path), *SMALL]
    assert subprocess.run([sys.executable, "-c", KILL_AFTER_FIVE_FITS, *command], capture_output=True).returncode
    assert main(command) == main([*command, "--resume", "--seed", "1"]) == 2
    fitted, record = [], Ledger.record
    monkeypatch.setattr(Ledger, "record", lambda self, outcome: (fitted.append(outcome), record(self, outcome)))
    assert main([*command, "--resume"]) == 0
    assert len(fitted) == 12 - 5
    assert_same_tables(tmp_path, plain)


def test_resuming_finished_work_gives_it_back_unless_the_settings_differ(noisy, plain, capsys):
    assert main(["compare", noisy, "--out", str(plain), "--config", str(plain / "config.yaml"), "--resume"]) == 0
    assert "tfidf:svc" in capsys.readouterr().out
    assert main(["compare", noisy, "--out", str(plain), "--models", "tfidf:rf", "--resume"]) == 2


def test_a_dask_cluster_gives_the_same_tables(noisy, plain, tmp_path, no_pictures):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "protocol": "tcp://", "processes": False, "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=2, **local) as cluster:
        assert main(["compare", noisy, "--out", str(tmp_path), *SMALL, "--dask", cluster.scheduler_address]) == 0
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) >= 9
    assert_same_tables(tmp_path, plain)


def test_several_processes_give_the_same_tables(noisy, plain, tmp_path, no_pictures):
    assert main(["compare", noisy, "--out", str(tmp_path), *SMALL, "--jobs", "2"]) == 0
    assert_same_tables(tmp_path, plain)


def test_all_17_score_at_chance_on_retweets_with_random_labels(encoder):
    labels = np.random.default_rng(1).permutation(np.resize(["a", "b"], 120))
    forms = ["{}", "RT @ani: {}", "{} https://t.co/x1", "{} setuju"]
    rows = pd.DataFrame(
        {"text": form.format(text), "label": label}
        for text, label in zip(invented(120, words=12), labels, strict=True)
        for form in forms
    )
    result = indotweet.compare(rows, folds=2, model=encoder, epochs=1, params=FEW_TREES, jobs=1)
    assert len(result.summary) == 17 + 1
    assert result.summary["accuracy_mean"].between(0.35, 0.65).all()
    assert (result.predictions.groupby((result.predictions["row"] - 1) // 4)["fold"].nunique() == 1).all()


def test_a_group_stays_in_one_fold(noisy):
    rows = pd.read_csv(noisy).assign(author=np.arange(150) // 5)
    predictions = indotweet.compare(rows, models="tfidf:lr", folds=3, group="author").predictions
    assert (predictions.groupby((predictions["row"] - 1) // 5)["fold"].nunique() == 1).all()


@pytest.mark.parametrize("model", ["bert:lr", "finetune:gelu"])
def test_an_encoder_fine_tuned_on_these_rows_is_refused(run, tweets, model):
    with pytest.raises(UserError, match="was fine-tuned on"):
        indotweet.compare(tweets, models=[model], model=run, folds=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--models", "tfidf:lr,bert:lstm"], "cannot work"),
        (["--models", "finetune:relu"], "finetune:gelu"),
        (["--models", "tfidf:lr,tfidf:rf", "--set", "params.rf.n_estimators=-1"], "params.rf"),
        (["--models", "tfidf:lr", "--set", "params.tfidf.char_ngrams=[5,2]"], "params.tfidf"),
        (["--models", "tfidf:lr", "--folds", "80"], "fewer --folds"),
        (["--models", "tfidf:lr,tfidf:lr@C=-1"], "C should be above 0"),
        (["--models", "tfidf:lr@fast"], "@NAME=VALUE"),
        (["--models", "finetune:gelu@rate=1"], "learning_rate"),
        (["--tuned", "absent"], "holds no search"),
        (["--folds", "5", "--test-share", "0.25"], "got both"),
    ],
)
def test_mistakes_are_refused_before_any_fit(noisy, tmp_path, capsys, options, message):
    assert main(["compare", noisy, "--out", str(tmp_path / "out"), *options]) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_each_head_trains_with_its_own_settings_and_they_are_recorded(tweets, encoder, monkeypatch, tmp_path):
    from indotweet.neural.training import recipe

    seen, fine_tune = set(), recipe.fine_tune

    def recording(*arguments):
        seen.add((arguments[4].activation, arguments[4].learning_rate, arguments[4].epochs, arguments[4].class_weight))
        return fine_tune(*arguments)

    monkeypatch.setattr(recipe, "fine_tune", recording)
    for chart in ("bar_chart", "pvalue_chart", "confusion_picture"):
        monkeypatch.setattr(f"indotweet.comparison.page.{chart}", lambda *arguments: None)
    monkeypatch.setattr("indotweet.comparison.page.render_page", lambda *arguments, **values: "")
    params = {"finetune": {"epochs": 1}, "finetune:gelu": {"learning_rate": "2e-5"}}
    options = {"model": encoder, "epochs": 9, "test_share": 0.5, "params": params}
    result = indotweet.compare(tweets, tmp_path, models="finetune:gelu,finetune:tanh@epochs=2", **options)
    assert seen == {("gelu", 2e-5, 1, "balanced"), ("tanh", None, 2, "balanced")}
    assert result.epochs["epoch"].tolist() == [1, 1, 2]
    assert (tmp_path / "learning_curve_finetune_tanh_epochs_2.png").is_file()
    config = yaml.safe_load((tmp_path / "config.yaml").read_text())
    assert None not in config.values()
    assert config["learning_rate"] == Settings().learning_rate_for(32)
    rates = result.hyperparameters.query("name == 'learning_rate'")["value"].astype(float)
    assert rates.tolist() == [2e-5, config["learning_rate"]]


def test_entries_of_one_model_score_as_that_model_would_with_their_settings(noisy):
    varied = "tfidf:lr@C=0.01@word_ngrams=[1,1]@class_weight=none"
    both = indotweet.compare(noisy, models=f"tfidf:lr,{varied}", folds=2, jobs=1)
    params = {"lr": {"C": 0.01}, "tfidf": {"word_ngrams": [1, 1]}}
    alone = indotweet.compare(noisy, models="tfidf:lr", folds=2, params=params, class_weight="none", jobs=1)
    odds = both.predictions.groupby("model")["prob_=good"].apply(list)
    assert odds[varied] == alone.predictions["prob_=good"][:150].tolist() != odds["tfidf:lr"]
    assert both.facts["class_weight"] == {"tfidf:lr": "balanced", varied: "none"}
    assert both.hyperparameters.query("name == 'C'")["value"].tolist() == ["3", "0.01"]


def test_no_model_is_tested_on_the_rows_that_chose_tuned_settings(noisy, tmp_path, monkeypatch):
    monkeypatch.setattr("indotweet.tuning.picture.trials_picture", lambda *arguments: None)
    search = indotweet.tune(noisy, tmp_path, baseline="bow:lr", params={"lr": {"C": [0.5, 7]}})
    splits = pd.read_csv(tmp_path / "splits.csv")
    result = indotweet.compare(noisy, models="bow:mnb", tuned=tmp_path, folds=3, lang="id")
    for _, rows in result.predictions.groupby("model"):
        assert sorted(rows["row"]) == splits["row"][splits["split"] == "train"].tolist()
    assert (result.scores["train_rows"] + result.scores["test_rows"] == 150).all()
    used = result.hyperparameters.set_index(["model", "name"])["value"]
    assert float(used["bow:lr@tuned", "C"]) == search.best["C"]
    assert "Bag of words + regresi logistik (hasil tuning)" in result.summary["name"].tolist()
    assert re.search(r"meraih F1 makro tertinggi, yaitu 0,\d{3}\.", result.facts["conclusion"])


def test_both_languages_have_every_sentence_and_every_models_name():
    english, indonesian = (Sentences(lang, "comparison").texts for lang in ("en", "id"))
    for key, text in english.items():
        blanks = [set(re.findall(r"{(\w+)}", str(one).lower())) for one in (text, indonesian[key])]
        assert blanks[0] == blanks[1], key
        assert not isinstance(text, dict) or text.keys() == indonesian[key].keys()
    assert {*FEATURES, *CLASSIFIERS} < english["names"].keys()


def test_a_failed_fold_is_an_error(noisy, tmp_path, monkeypatch):
    monkeypatch.setattr(Pairing, "proba_from_features", lambda self, X, numbers: np.full((X.shape[0], 2), np.nan))
    with pytest.raises(UserError, match="tfidf:lr failed on fold 1"):
        indotweet.compare(noisy, tmp_path, models="tfidf:lr", folds=3)
    assert not (tmp_path / "scores.csv").exists()


def test_one_split_of_joined_columns_and_a_number_with_a_curve(tmp_path):
    amount = np.random.default_rng(0).normal(size=200)
    labels = np.where(np.arange(200) % 3 == 0, "news", np.where(amount > 0, "big", "small"))
    rows = pd.DataFrame({"title": np.where(labels == "news", "kabar", "bayar"), "body": invented(200), "label": labels})
    options = {"text": ["title", "body"], "numeric": "amount", "test_share": 0.25, "train_sizes": [30]}
    result = indotweet.compare(rows.assign(amount=amount), tmp_path, models="tfidf:dt", **options)
    assert result.scores["test_rows"].tolist() == [50, 50]
    assert result.summary["accuracy_mean"][0] > 0.9
    assert result.pvalues["p_mcnemar"][0] < 0.001
    assert "McNemar" in result.facts["conclusion"]
    assert result.curve["train_rows"].tolist() == [30, 150, 30, 150]
    assert (tmp_path / "curve.png").is_file()


def test_keyword_features_report_the_rows_they_cover_and_drop_none(noisy):
    options = {"keywords": "bagus", "params": {"bwf": {"nearest": 1}}}
    result = indotweet.compare(noisy, models="bwf:mnb", folds=2, **options)
    assert (result.predictions["model"] == "bwf:mnb").sum() == 150
    assert 0.2 < result.summary.set_index("model")["covered"]["bwf:mnb"] < 0.6


def test_the_papers_plain_set_up_runs(tweets, encoder):
    config = Path(__file__).parents[2] / "configs" / "paper1-comparison.yaml"
    result = indotweet.compare(tweets, config=config, models="baselines", folds=2, model=encoder, params=FEW_TREES)
    assert len(result.summary) == 14 + 1
    assert result.summary.set_index("model")["accuracy_mean"].filter(like="tfidf").min() > 0.9
