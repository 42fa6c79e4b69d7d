"""A tiny random BERT, a corpus with a word planted for each class, and a run trained on the two."""

import os

os.environ["HF_HUB_OFFLINE"] = "1"

import numpy as np
import pandas as pd
import pytest

PLANTED = {"negative": "buruk", "neutral": "jadwal", "positive": "mantap"}
FILLER = [
    *["warga", "desa", "kota", "pasar", "sekolah", "jalan", "kereta", "listrik", "pajak", "beras", "obat", "dokter"],
    *["guru", "murid", "kantor", "bensin", "tarif", "bantuan", "rumah", "sawah", "pabrik", "jembatan", "sungai"],
    *["terminal", "bandara", "petani", "nelayan", "buruh", "camat", "lurah", "gedung", "taman", "pupuk", "gula"],
]
QUICK = {"epochs": 6, "learning_rate": 3e-3, "head_rate": 1, "batch_size": 16, "head_width": 16}


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("needs a GPU")


@pytest.fixture(scope="session")
def planted():
    """Each class's planted word. `program` is planted in every tweet."""
    return PLANTED


@pytest.fixture(scope="session")
def quick(encoder):
    """Settings with which the tiny encoder learns the planted words."""
    return {"model": str(encoder), **QUICK}


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """Laid out like IndoBERTweet: its special ids, an empty tokenizer config, no pooler, and pytorch_model.bin."""
    import torch
    from transformers import BertConfig, BertModel

    folder = tmp_path_factory.mktemp("encoder")
    letters = list("abcdefghijklmnopqrstuvwxyz0123456789")
    vocabulary = ["[PAD]", "[UNK]", "[MASK]", "[CLS]", "[SEP]", *PLANTED.values(), "program", "tidak", *FILLER]
    vocabulary += [*"@#:_-.,!?", *letters, *(f"##{letter}" for letter in letters)]
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    (folder / "tokenizer_config.json").write_text("{}")
    config = BertConfig(
        vocab_size=len(vocabulary), hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64
    )
    config.save_pretrained(folder)
    torch.manual_seed(0)
    weights = BertModel(config, add_pooling_layer=False).state_dict()
    torch.save({f"bert.{name}": value for name, value in weights.items()}, folder / "pytorch_model.bin")
    return folder


@pytest.fixture(scope="session")
def tweets():
    random, rows = np.random.default_rng(0), []
    for label, word in list(PLANTED.items()) * 80:
        words = [word, "program", *random.choice(FILLER, random.integers(3, 9), replace=False)]
        rows.append({"text": " ".join(random.permutation(words)), "label": label})
    return pd.DataFrame(rows)


@pytest.fixture(scope="session")
def tweets_file(tweets, tmp_path_factory):
    path = tmp_path_factory.mktemp("tweets") / "tweets.csv"
    tweets.to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def run(tweets_file, quick, tmp_path_factory):
    import indotweet

    out = tmp_path_factory.mktemp("runs") / "tiny"
    indotweet.train(tweets_file, out, **quick)
    return out
