"""What every kind of model must do."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
import torch
from transformers import AutoTokenizer, BertForSequenceClassification

import indotweet

OURS = ["fine-tuned", "in memory", "tfidf:lr", "bow:mnb", "bert:lr"]
ENGLISH = [f"the {thing} was really good and we would have it again" for thing in ("food", "film", "service", "trip")]


@pytest.fixture(scope="module")
def models(run, tweets, encoder, quick, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    torch.manual_seed(0)
    labels = dict(enumerate(sorted(set(tweets.label))))
    BertForSequenceClassification.from_pretrained(encoder, id2label=labels).save_pretrained(folder / "other")
    AutoTokenizer.from_pretrained(encoder).save_pretrained(folder / "other")
    found = {"fine-tuned": indotweet.load(run), "third party": indotweet.load(folder / "other")}
    found["in memory"] = indotweet.train(tweets, **quick | {"epochs": 1})
    for name in OURS[2:]:
        indotweet.train(tweets, folder / name.replace(":", "-"), baseline=name, model=encoder)
        found[name] = indotweet.load(folder / name.replace(":", "-"))
    return found


@pytest.mark.parametrize("kind", [*OURS, "third party"])
def test_labels_and_probabilities_agree_for_every_form_of_input(models, kind, tweets):
    model, rows = models[kind], tweets[:6]
    probabilities = model.predict_proba(rows)
    assert model.labels == ["negative", "neutral", "positive"]
    np.testing.assert_allclose(probabilities.sum(1), 1)
    np.testing.assert_allclose(model.predict_proba(rows.text[0]), probabilities[:1], atol=1e-5)
    assert model.predict(list(rows.text)) == [model.labels[index] for index in probabilities.argmax(1)]
    assert model.predict_proba([]).shape == (0, 3)
    with pytest.raises(indotweet.UserError, match="item 2"):
        model.predict(["bagus", None])


@pytest.mark.parametrize("kind", [*OURS, "third party"])
def test_predictions_keep_a_tables_index(models, kind, tweets):
    table = tweets[:30].sort_values("text")
    table["guess"] = indotweet.predict(models[kind], table)["predicted"]
    assert table["guess"].tolist() == models[kind].predict(table)


@pytest.mark.parametrize("kind", OURS)
def test_a_model_knows_its_training_whatever_settings_it_is_given(models, kind, tweets):
    model = indotweet.load(models[kind], precision="fp32")
    assert model.has_seen([f"RT @warga: {tweets.text[0]}", "kalimat yang lain"]).tolist() == [True, False]
    assert model.vocabulary["program"] == model.metrics["train"]["rows"] == 216
    assert list(model.held_out_metrics) == ["valid"]
    assert model.recipe.seed == model.manifest["seed"] == 42
    assert model.misfits(tweets.text).language is None
    assert model.misfits(ENGLISH).language == "en"


@pytest.mark.parametrize("kind", [*OURS, "third party"])
def test_only_an_encoder_explains_and_embeds(models, kind):
    model = models[kind]
    if ":" in kind:
        with pytest.raises(indotweet.UserError, match="is a baseline"):
            model.explain("pasar buruk")
        return
    assert model.explain("pasar buruk").to_frame()["word"].tolist() == ["pasar", "buruk"]
    np.testing.assert_array_equal(indotweet.embed(["pasar buruk"], model=model), model.embed("pasar buruk"))


def test_a_baseline_reads_with_its_own_normaliser_and_gives_an_emptied_text_no_class(models, capsys):
    assert models["bow:mnb"].normalizer.profile == "paper"
    table = indotweet.predict(models["bow:mnb"], ["pasar buruk", "yang dan 123 !!"])
    assert table["predicted"].fillna("").tolist() == ["negative", ""]
    assert "1 texts are empty after normalisation" in capsys.readouterr().err


def test_cut_texts_are_counted_aloud(models, capsys):
    indotweet.predict(models["fine-tuned"], ["pasar buruk", "pasar " * 20], max_length=8)
    assert "1 texts are truncated" in capsys.readouterr().err


def test_someone_elses_model_is_judged_by_its_tokenizer(models):
    assert models["third party"].misfits(ENGLISH).language == "en"


def test_the_vocabulary_holds_nothing_private(tweets, tmp_path):
    private = tweets.assign(text=tweets.text + " 081276543210 rahasia@contoh.id @rahasia")
    indotweet.train(private, tmp_path, baseline="tfidf:lr", normalize="none")
    assert set(json.loads((tmp_path / "vocabulary.json").read_text())) == set(" ".join(tweets.text).split())


def test_a_test_file_is_scored_without_the_rows_that_were_learned(tweets):
    model = indotweet.train(tweets, test=tweets, baseline="tfidf:lr")
    assert model.metrics["test"]["also_in_training"] == model.metrics["train"]["rows"]
    assert model.metrics["test"]["confusion"] == model.metrics["valid"]["confusion"]
    model = indotweet.train(tweets[:200], valid=tweets[:200], test=tweets[:0:-1][:40], baseline="tfidf:lr")
    assert model.metrics["train"]["rows"] + np.sum(model.metrics["valid"]["confusion"]) == 200
    scores = indotweet.evaluate(model, pd.concat([tweets[:10], tweets[200:]]))
    assert (scores["also_in_training"], np.sum(scores["unseen"]["confusion"])) == (10, 40)


def test_a_public_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(indotweet.read)) is indotweet.read
