"""`predict --fast` against the library's own forward, and its exits where their assumptions are weakest."""

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification

import indotweet
from indotweet.neural.encoder import onednn
from indotweet.neural.encoder.network import Network
from indotweet.neural.inference.early_exit import SMALLEST_SAMPLE, EarlyExits, Exit, leads_needed, margin_errors
from indotweet.neural.inference.fast_prediction import Cascade
from indotweet.neural.inference.int8 import Int8Network
from indotweet.neural.modeling_indotweet import IndoTweetConfig, IndoTweetForSequenceClassification

needs_int8 = pytest.mark.skipif(not onednn.largest_int8_weight(torch.float32), reason="no 8-bit products on this CPU")


def untrained(family, pooling, layers=4):
    """The weakest model there is: its calls are all close, and no layer agrees with the last."""
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_attention_heads": 4, "intermediate_size": 64, "initializer_range": 0.1}
    config = AutoConfig.for_model(family, vocab_size=50, num_labels=3, num_hidden_layers=layers, **sizes)
    if pooling == "library":
        model = AutoModelForSequenceClassification.from_config(config)
    else:
        ours = IndoTweetConfig(encoder=config.to_diff_dict(), pooling=pooling, head_width=16, num_labels=3)
        model = IndoTweetForSequenceClassification(ours)
    model.eval().requires_grad_(False)
    last = [module for module in model.modules() if isinstance(module, torch.nn.Linear)][-1]
    last.bias -= torch.from_numpy(by_the_library(model, draw(100)).mean(0))  # Or one class would always win.
    return model


def draw(count):
    random = np.random.default_rng(0)
    return [random.integers(2, 50, length) for length in random.integers(2, 20, count)]


def by_the_library(model, sequences):
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(ids) for ids in sequences], batch_first=True, padding_value=1)
    return model(input_ids=ids, attention_mask=(ids != 1).long()).logits.numpy()


@needs_int8
@pytest.mark.parametrize("layers", [1, 4])
@pytest.mark.parametrize(
    ("family", "pooling"), [("bert", "mean"), ("bert", "pooler"), ("roberta", "cls"), ("roberta", "library")]
)
def test_the_8_bit_pass_follows_the_library(family, pooling, layers):
    model, sequences = untrained(family, pooling, layers), draw(SMALLEST_SAMPLE)
    found = EarlyExits(Int8Network(Network(model, "fp32"), "fp32", sequences[:24])).run(sequences)
    expected = by_the_library(model, sequences)
    assert 0 < (found - expected).std() < 0.1 * expected.std()


@pytest.mark.parametrize(("pooling", "layers"), [("mean", 4), ("cls", 4), ("cls", 1)])
def test_a_weak_model_keeps_its_labels(pooling, layers):
    model, sequences, done = untrained("bert", pooling, layers), draw(2000), []
    cascade = Cascade(lambda precision: Network(model, precision), "fp32")
    cascade.sample = sequences[:24]
    found, expected = cascade.run(sequences, done.append).argmax(1), by_the_library(model, sequences).argmax(1)
    assert np.bincount(expected).min() > 200
    assert (found == expected).mean() >= 0.995
    assert sum(done) == len(sequences)


@needs_int8
def test_easy_texts_skip_the_upper_layers(run, tweets, monkeypatch):
    texts = [f"{text} {word}" for text in tweets.text for word in ("desa", "kota", "pasar", "jalan", "guru")]
    finished, finish = [], Int8Network.finish
    monkeypatch.setattr(Int8Network, "finish", lambda *given: finished.append(len(given[2])) or finish(*given))
    assert indotweet.load(run, device="cpu", fast=True).predict(texts) == indotweet.load(run).predict(texts)
    assert SMALLEST_SAMPLE < sum(finished) < len(texts) / 3


def test_a_small_file_sets_nothing_up_that_exact_prediction_does_not(run, tweets, monkeypatch):
    exact = indotweet.load(run).predict_proba(tweets.text[:100])
    monkeypatch.delattr(Int8Network, "climb")
    fast = indotweet.load(run, fast=True)
    np.testing.assert_array_equal(fast.predict_proba(tweets.text[:100]), exact)
    assert list(fast.neural._networks) == ["fp32"]


def leaving(vectors, logits):
    """For the texts after the sample: which leave by one exit, and which of those with another label."""
    fitted = Exit(vectors[:SMALLEST_SAMPLE], logits[:SMALLEST_SAMPLE])
    guessed, leads = fitted(vectors[SMALLEST_SAMPLE:])
    left = leads > leads_needed([fitted])[0]
    return left, left & (guessed.argmax(1) != logits[SMALLEST_SAMPLE:].argmax(1))


def test_texts_leave_only_if_their_vectors_tell_their_labels():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(4000, 8))
    left, wrong = leaving(vectors, vectors[:, :3] + 0.1 * random.normal(size=(4000, 3)))
    assert left.mean() > 0.5
    assert wrong.mean() < 0.004
    left, _ = leaving(vectors, random.normal(size=(4000, 3)))
    assert left.mean() < 0.004


def test_a_class_that_the_sample_lacks_does_not_leave_as_another():
    random = np.random.default_rng(0)
    labels = np.r_[random.integers(0, 2, 3960), [2] * 40]
    vectors = np.eye(3)[labels] @ random.normal(size=(3, 32)) + 0.3 * random.normal(size=(4000, 32))
    left, wrong = leaving(vectors, 4 * np.eye(3)[labels] + 0.5 * random.normal(size=(4000, 3)))
    assert left.mean() > 0.9
    assert wrong.sum() <= 1


def test_an_error_counts_the_class_that_the_guess_put_last():
    assert margin_errors(np.array([[3.0, 2.0, 0.0]]), np.array([[3.0, 2.0, 5.0]])) == [3]
