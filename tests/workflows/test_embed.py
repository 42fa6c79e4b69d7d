import numpy as np
import pandas as pd
import pytest
import torch
from transformers import AutoModel, AutoTokenizer

import indotweet
from indotweet.cli import main
from indotweet.data.arff import read_arff

TEXTS = ["pasar buruk", "jalan desa mantap sekali", "pasar buruk"]


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "in.csv"
    path.write_text(f"text,label\n{TEXTS[0]},a\n,b\n{TEXTS[1]},\n{TEXTS[2]},b\n")
    return path


@pytest.fixture(scope="module")
def hidden(encoder):
    model, tokenizer = AutoModel.from_pretrained(encoder), AutoTokenizer.from_pretrained(encoder)
    with torch.no_grad():
        return [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0].numpy() for text in TEXTS]


@pytest.mark.parametrize("suffix", ["npz", "npy", "parquet", "arff"])
def test_each_format_holds_the_librarys_mean_vectors(suffix, source, encoder, hidden, tmp_path, monkeypatch):
    monkeypatch.setattr("indotweet.data.output.vectors.BLOCK", 2)
    out = tmp_path / f"out.{suffix}"
    assert main(["embed", str(source), "--out", str(out), "--model", str(encoder)]) == 0
    if suffix == "npz":
        with np.load(out, allow_pickle=False) as archive:
            vectors = archive["embeddings"]
            assert (archive["row"].tolist(), archive["label"].tolist()) == ([1, 3, 4], ["a", "", "b"])
        assert vectors.dtype == np.float32
    elif suffix == "npy":
        assert np.isnan(np.load(out)[1]).all()
        vectors = np.load(out)[[0, 2, 3]]
    elif suffix == "parquet":
        vectors = np.stack(pd.read_parquet(out)["embeddings"])
    else:
        vectors = read_arff(out).drop(columns="label").to_numpy()
    np.testing.assert_allclose(vectors, [tokens.mean(0) for tokens in hidden], atol=1e-5)


def test_cls_pooling(encoder, hidden):
    found = indotweet.embed(TEXTS, model=encoder, pooling="cls")
    np.testing.assert_allclose(found, [tokens[0] for tokens in hidden], atol=1e-5)


def test_a_run_embeds_with_its_fine_tuned_encoder(run, encoder):
    found = indotweet.embed(TEXTS, model=run)
    np.testing.assert_allclose(found, indotweet.load(run).embed(TEXTS), atol=1e-6)
    assert abs(found - indotweet.embed(TEXTS, model=encoder)).max() > 0.1


def test_an_untrained_pooler_is_refused(run, encoder):
    for model in (encoder, run):
        with pytest.raises(indotweet.UserError, match="no trained pooler"):
            indotweet.embed(TEXTS, model=model, pooling="pooler")
