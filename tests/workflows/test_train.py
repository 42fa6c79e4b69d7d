import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import indotweet
from indotweet.cli import main


def test_the_run_holds_what_the_interface_names(run, tweets):
    assert {"model", "config.yaml", "learning_curve.png", "confusion_matrix.png"} < {p.name for p in run.iterdir()}
    assert not (run / "unfinished").exists()
    manifest, metrics = (json.loads((run / name).read_text()) for name in ("manifest.json", "metrics.json"))
    assert {"format_version", "versions", "device", "precision", "seed", "encoder", "data"} <= set(manifest)
    splits = pd.read_csv(run / "splits.csv")
    assert splits["row"].tolist() == list(range(1, len(tweets) + 1))
    valid = tweets[splits["split"] == "valid"]
    assert valid.label.value_counts().tolist() == [8, 8, 8]
    assert metrics["train"]["rows"] == len(tweets) - len(valid)
    predicted = indotweet.load(run).predict(valid.text)
    assert metrics["valid"]["f1_macro"] == pytest.approx(f1_score(valid.label, predicted, average="macro"))
    assert metrics["valid"]["f1_macro"] > 0.9


def test_config_yaml_repeats_the_run(run, tweets_file, tmp_path):
    assert main(["train", str(tweets_file), "--config", str(run / "config.yaml"), "--out", str(tmp_path)]) == 0
    first, second = (indotweet.load(path, device="cpu").predict_proba("pasar buruk") for path in (run, tmp_path))
    np.testing.assert_allclose(first, second, atol=1e-6 if indotweet.load(run).manifest["device"] == "cpu" else 0.02)


def test_copies_of_a_text_stay_on_one_side(tweets, quick, tmp_path):
    copies = pd.concat([tweets[:60], tweets[:60].assign(text="RT @warga: " + tweets.text[:60])], ignore_index=True)
    indotweet.train(copies, tmp_path, **quick | {"epochs": 1})
    sides = pd.read_csv(tmp_path / "splits.csv")["split"].tolist()
    assert sides[:60] == sides[60:]
    assert "valid" in sides


def test_the_test_rows_are_scored_and_decide_nothing(tweets, quick):
    options = quick | {"epochs": 2, "max_length": 8, "device": "cpu"}
    test = pd.concat([tweets[:5], tweets[200:]])
    alone = indotweet.train(tweets[:150], valid=tweets[150:200], **options)
    tested = indotweet.train(tweets[:150], valid=tweets[150:200], test=test, **options)
    assert np.array_equal(alone.predict_proba(tweets.text), tested.predict_proba(tweets.text))
    assert tested.metrics["test"]["also_in_training"] == 5
    assert tested.metrics["train"]["truncated"]["train"] == (tweets.text[:150].str.split().str.len() > 6).sum()


def test_transformers_loads_the_moved_model_without_indotweet(run, tmp_path):
    moved = shutil.copytree(run / "model", tmp_path / "moved")
    texts = ["pasar buruk program", "mantap , jalan desa kota sekolah"]
    script = f"""
import json, sys
sys.modules["indotweet"] = None
from transformers import AutoTokenizer, pipeline
classify = pipeline("text-classification", {str(moved)!r}, trust_remote_code=True, top_k=None, device="cpu")
ids = classify.tokenizer({texts[0]!r}, return_tensors="pt").input_ids
embedded = classify.model(inputs_embeds=classify.model.get_input_embeddings()(ids)).logits.softmax(1)[0].tolist()
print(json.dumps([[{{x["label"]: x["score"] for x in row}} for row in classify({texts!r}, batch_size=2)], embedded]))
"""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_MODULES_CACHE", str(tmp_path / "modules"))
        output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    piped, embedded = json.loads(output)
    model = indotweet.load(moved)
    np.testing.assert_allclose(pd.DataFrame(piped)[model.labels], model.predict_proba(texts), atol=1e-5)
    np.testing.assert_allclose(embedded, model.predict_proba(texts)[0], atol=1e-5)


def test_a_baseline_run_predicts_and_evaluates(tweets, tweets_file, tmp_path):
    assert main(["train", str(tweets_file), "--baseline", "tfidf:lr", "--out", str(tmp_path)]) == 0
    assert indotweet.predict(tmp_path, tweets_file)["predicted"].tolist() == tweets.label.tolist()
    assert indotweet.evaluate(tmp_path, tweets_file)["accuracy"] == 1


def test_tensorboard_logs_land_in_the_run(tweets, quick, tmp_path):
    pytest.importorskip("tensorboard")
    indotweet.train(tweets, tmp_path, **quick | {"epochs": 1, "report_to": "tensorboard"})
    assert list(tmp_path.rglob("events.out.tfevents.*"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--label", "sentimen"], ["sentimen", "label"]),
        (["--set", "epoch=2"], ["epoch", "Did you mean epochs"]),
        (["--activation", "relu", "--epochs", "0"], ["gelu", "epochs"]),
        (["--model", "nobody/nothing"], ["nobody/nothing", "folder"]),
        (["--max-length", "900"], ["512", "900"]),
        (["--test", "absent.csv"], ["absent.csv"]),
        (["--config", "absent.yaml"], ["absent.yaml"]),
        (["--label-names", "negative=all,neutral=all,positive=all"], ["two", "all"]),
        (["--report-to", "nothing"], ["nothing", "pip install"]),
        (["--device", "cuda"], ["GPU", "--device cpu"]),
    ],
)
def test_a_mistake_exits_with_2_and_writes_nothing(
    arguments, words, tweets_file, encoder, tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert main(["train", str(tweets_file), "--out", str(tmp_path / "run"), "--model", str(encoder), *arguments]) == 2
    message = capsys.readouterr().err
    assert all(word in message for word in words), message
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [{}, {"baseline": "bert:lr"}])
def test_an_encoder_is_not_validated_on_rows_that_it_has_learned(run, tweets, options):
    with pytest.raises(indotweet.UserError, match="would flatter"):
        indotweet.train(tweets, model=run, **options)


def test_a_run_in_use_is_refused_and_kept(run, tweets_file, encoder, capsys):
    before = (run / "metrics.json").read_bytes()
    assert main(["train", str(tweets_file), "--out", str(run), "--model", str(encoder)]) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert main(["train", str(tweets_file), "--out", str(run), "--model", "nobody/nothing", "--overwrite"]) == 2
    assert (run / "metrics.json").read_bytes() == before


def test_config_yaml_holds_the_values_that_were_used(tweets, encoder):
    model = indotweet.train(tweets[:30], model=encoder)
    assert (model.recipe.epochs, model.recipe.learning_rate) == (12, 1e-4)


def test_a_heads_params_are_used_or_refused(tweets, quick):
    assert (
        indotweet.train(tweets[:30], **quick, params={"finetune:gelu": {"epochs": 1}}).metrics["train"]["epochs"] == 1
    )
    with pytest.raises(indotweet.UserError, match="bogus"):
        indotweet.train(tweets[:30], **quick, params={"finetune": {"bogus": 3}})


def test_a_class_with_few_rows_is_not_ignored(tweets, quick):
    lopsided = pd.concat([tweets[tweets.label == "negative"], tweets[tweets.label == "positive"][:7]])
    model = indotweet.train(lopsided, **quick | {"epochs": 12, "patience": 12})
    assert np.mean(np.array(model.predict(tweets[tweets.label == "positive"][7:])) == "positive") > 0.8


def test_a_test_share_is_scored_and_never_learned(tweets, tmp_path):
    rows = pd.concat([tweets, tweets.assign(text="RT @ani: " + tweets["text"])], ignore_index=True)
    model = indotweet.train(rows, tmp_path, baseline="tfidf:lr", test_share=0.25)
    split = pd.read_csv(tmp_path / "splits.csv")["split"].to_numpy()
    assert (split[:240] == split[240:]).all()
    assert (split == "test").sum() == np.sum(model.metrics["test"]["confusion"]) == 120
    assert model.has_seen(rows["text"]).tolist() == (split != "test").tolist()
    compared = indotweet.compare(rows, models="bow:mnb", test_share=0.25).predictions
    assert set(compared["row"] - 1) == set(np.flatnonzero(split == "test"))
