import io
import json

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn import metrics

import indotweet
from indotweet.cli import main
from indotweet.neural.encoder.network import Network
from indotweet.neural.inference import early_exit


def test_every_row_and_column_comes_out_in_order(run, tmp_path):
    source, out = tmp_path / "in.csv", tmp_path / "out.csv"
    source.write_text("id,text,predicted\n007,pasar buruk,x\n008,,y\n009,jalan mantap,z\n010,pasar buruk,w\n")
    assert main(["predict", str(run), str(source), "--out", str(out)]) == 0
    table = pd.read_csv(out, dtype={"id": str})
    assert table["id"].tolist() == ["007", "008", "009", "010"]
    assert table["row"].tolist() == [1, 2, 3, 4]
    assert table["predicted_input"].tolist() == list("xyzw")
    assert table["predicted"].fillna("").tolist() == ["negative", "", "positive", "negative"]
    model = indotweet.load(run, device="cpu").neural
    expected = model.model(**model.tokens.tokenizer("jalan mantap", return_tensors="pt")).logits.softmax(1)[0]
    np.testing.assert_allclose(table.filter(like="prob_").iloc[2], expected, atol=1e-5)
    assert main(["predict", str(run), str(source), "--out", str(out)]) == 2


def test_a_repeated_text_is_computed_once(run, monkeypatch):
    computed, original = [], Network.run
    monkeypatch.setattr(Network, "run", lambda self, ids, progress: computed.extend(ids) or original(self, ids))
    assert indotweet.load(run).predict(["Pasar BURUK", "pasar buruk", "mantap"] * 50)[:3] == [
        *["negative"] * 2,
        "positive",
    ]
    assert len(computed) == 2


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("precision", ["auto", "fp32"])
def test_fast_gives_the_exact_labels_even_for_close_calls(run, tweets, device, precision, monkeypatch):
    random, words = np.random.default_rng(0), " ".join(tweets.text).split()
    texts = [" ".join(random.choice(words, length)) for length in random.integers(2, 24, 4000)]
    exact = indotweet.load(run, device=device).predict_proba(texts)
    fast = indotweet.load(run, fast=True, device=device, precision=precision).predict_proba(texts)
    assert (np.sort(exact)[:, -1] - np.sort(exact)[:, -2] < 0.2).sum() > 10
    assert (fast.argmax(1) == exact.argmax(1)).mean() >= 0.998
    assert abs(fast - exact).mean() < 0.02  # A text that leaves early has estimated probabilities.
    monkeypatch.setattr(early_exit, "CAUTION", np.inf)
    fast = indotweet.load(run, fast=True, device=device, precision=precision).predict_proba(texts)
    assert abs(fast - exact).mean() < 0.01


def test_evaluate_matches_scikit_learn_and_lists_the_mistakes(run, tweets, tmp_path):
    noisy = tweets.assign(label=tweets.label.where(tweets.index % 10 != 0, "neutral").str.upper())
    found = indotweet.evaluate(run, noisy, tmp_path)
    model, truth = indotweet.load(run), noisy.label.str.lower()
    predicted = model.predict(noisy)
    assert found == json.loads((tmp_path / "metrics.json").read_text())
    assert found["f1_macro"] == pytest.approx(metrics.f1_score(truth, predicted, average="macro"))
    assert found["f1_weighted"] == pytest.approx(metrics.f1_score(truth, predicted, average="weighted"))
    assert found["auc"] == pytest.approx(metrics.roc_auc_score(truth, model.predict_proba(noisy), multi_class="ovr"))
    assert found["also_in_training"] == len(tweets)
    assert sorted(pd.read_csv(tmp_path / "misclassified.csv")["row"]) == list(np.flatnonzero(truth != predicted) + 1)


def test_evaluate_refuses_labels_that_the_model_lacks(run, tweets):
    with pytest.raises(indotweet.UserError, match="--label-names 0=negative"):
        indotweet.evaluate(run, tweets.assign(label=tweets.index % 3))


def test_any_transformers_classifier_serves_as_a_run(encoder, tmp_path):
    from transformers import AutoTokenizer, BertForSequenceClassification, pipeline

    torch.manual_seed(0)
    BertForSequenceClassification.from_pretrained(encoder, id2label={0: "a", 1: "b"}).save_pretrained(tmp_path)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path)
    text = "Pasar buruk @warga"
    (expected,) = pipeline("text-classification", str(tmp_path))(text)
    assert indotweet.load(tmp_path).predict_proba(text).max() == pytest.approx(expected["score"], abs=1e-6)
    with pytest.raises(indotweet.UserError, match="not a trained classifier"):
        indotweet.load(encoder)


def test_several_files_and_an_empty_one_become_one_table_with_a_summary(run, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = {"a.csv": "text\npasar buruk\n" + "".join(f"astronaut mantap {n}\n" for n in range(3)), "b.csv": ""}
    files["c.csv"] = "id,text\n7,desa buruk\n8,\n"
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert main(["predict", str(run), *files, "--out", "all.csv", "--json"]) == 0
    summary, table = json.loads(capsys.readouterr().out), pd.read_csv("all.csv")
    assert list(zip(table["file"], table["row"], strict=True))[3:] == [("a.csv", 4), ("c.csv", 1), ("c.csv", 2)]
    assert summary["counts"] == {"neutral": 0, **table["predicted"].value_counts()}
    assert (summary["rows"], summary["without_class"]) == (6, 1)
    assert summary["unfamiliar_words"]["words"] == ["astronaut"]
    assert set(table["predicted_by"]) == {summary["model"]} == {indotweet.load(run).signature}

    assert main(["predict", str(run), "b.csv", "--out", "none.csv"]) == 0
    assert pd.read_csv("none.csv").columns.tolist()[:3] == ["row", "predicted", "prob_negative"]


def test_standard_input_and_output_hold_the_table_alone(run, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"text": "pasar buruk"}\n{"text": "mantap"}\n')))
    assert main(["predict", str(run), "-", "--out", "-"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.split(",")[:3] for line in lines] == [
        ["text", "row", "predicted"],
        ["pasar buruk", "1", "negative"],
        ["mantap", "2", "positive"],
    ]
