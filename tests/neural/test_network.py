"""The fast forward against the library's own, in outputs and in gradients."""

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification

from indotweet.neural.encoder.batches import Batch, Budget
from indotweet.neural.encoder.dense import Dense, FrozenDense, SampledDense
from indotweet.neural.encoder.forward import _dropped
from indotweet.neural.encoder.network import Network
from indotweet.neural.hardware import has_onednn
from indotweet.neural.modeling_indotweet import IndoTweetConfig, IndoTweetForSequenceClassification

DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)]
LENGTHS = {"mixed": [5, 70, 3, 9, 2, 20, 18, 64, 7, 11], "equal": [17, 17, 17], "single": [4]}


def configure(family):
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "initializer_range": 0.2}
    sizes |= {"hidden_dim": 48} if family == "distilbert" else {"intermediate_size": 48}
    return AutoConfig.for_model(family, vocab_size=50, num_labels=3, **sizes)


def build(family, pooling):
    torch.manual_seed(0)
    if pooling == "library":
        model = AutoModelForSequenceClassification.from_config(configure(family))
    else:
        config = IndoTweetConfig(encoder=configure(family).to_diff_dict(), pooling=pooling, head_width=8, num_labels=3)
        model = IndoTweetForSequenceClassification(config)
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(parameter, std=0.2)
    return model.eval()


def draw(lengths):
    random = np.random.default_rng(0)
    return [random.integers(2, 50, length) for length in lengths]


def one_at_a_time(model, sequences):
    return torch.cat([model(input_ids=torch.tensor(ids, device=model.device)[None]).logits for ids in sequences])


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("lengths", LENGTHS)
@pytest.mark.parametrize(
    ("family", "pooling"),
    [
        *[("bert", pooling) for pooling in ("cls", "mean", "pooler", "library")],
        *[("roberta", "mean"), ("xlm-roberta", "library"), ("distilbert", "mean"), ("distilbert", "library")],
    ],
)
def test_outputs_and_weight_gradients_equal_the_librarys(family, pooling, lengths, device):
    model, sequences = build(family, pooling).to(device), draw(LENGTHS[lengths])
    network = Network(model, "fp32", kind=Dense)
    assert (network.fast is None) == (family == "distilbert")
    expected, found = one_at_a_time(model, sequences), network(Batch(sequences, model.device))
    torch.testing.assert_close(found, expected, atol=2e-5, rtol=1e-4)
    gradients = [
        torch.autograd.grad(logits.sin().sum(), list(model.parameters()), materialize_grads=True)
        for logits in (found, expected)
    ]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("kind", [None, FrozenDense])
@pytest.mark.parametrize(("precision", "error"), [("fp32", 1e-4), ("bf16", 0.08)])
def test_frozen_weights_give_the_librarys_outputs_and_input_gradients(precision, error, kind, device):
    model, sequences = build("bert", "cls").to(device).requires_grad_(False), draw(LENGTHS["mixed"])
    network, batch = Network(model, precision, kind=kind), Batch(sequences, model.device)
    network.budget.tokens = 50
    np.testing.assert_allclose(network.run(sequences), one_at_a_time(model, sequences).cpu(), atol=error)

    words = network.words(batch.ids).requires_grad_()
    (found,) = torch.autograd.grad(network(batch, words)[:, 0].sum(), words)
    logits = sum(model(inputs_embeds=text[None]).logits[0, 0] for text in words.split(LENGTHS["mixed"]))
    (expected,) = torch.autograd.grad(logits, words)
    assert (found - expected).norm() / expected.norm() < error


@pytest.mark.skipif(not has_onednn(), reason="only oneDNN's path samples")
def test_sampled_gradients_average_to_the_librarys():
    model, sequences = build("bert", "cls"), draw([30] * 12)
    weights, network = list(model.backbone.encoder.parameters()), Network(model, "fp32", kind=SampledDense)

    def gradient(logits):
        return torch.cat([part.ravel() for part in torch.autograd.grad(logits.sin().sum(), weights)])

    exact = gradient(one_at_a_time(model, sequences))
    errors = torch.stack([gradient(network(Batch(sequences, model.device))) - exact for _ in range(100)]) / exact.norm()
    assert 0.001 < errors[0].norm() < 0.3
    assert errors.mean(0).norm() < errors[0].norm() / 7


def test_mean_embeddings_equal_the_librarys():
    torch.manual_seed(0)
    model, sequences = AutoModel.from_config(configure("bert")).eval().requires_grad_(False), draw(LENGTHS["mixed"])
    expected = [model(torch.tensor(ids)[None]).last_hidden_state[0].mean(0) for ids in sequences]
    np.testing.assert_allclose(Network(model, "fp32", "mean").run(sequences), torch.stack(expected), atol=1e-5)


def test_dropout_keeps_the_mean_and_differs_between_calls():
    torch.manual_seed(0)
    first, second = (_dropped(torch.ones(400, 500), torch.nn.Dropout(0.2)) for _ in range(2))
    assert first.mean() == pytest.approx(1, abs=0.01)
    assert (first == 0).float().mean() == pytest.approx(0.2, abs=0.005)
    assert ((first == 0) & (second == 0)).float().mean() == pytest.approx(0.04, abs=0.005)


def test_a_budget_gives_each_text_once_and_bounds_the_tokens():
    lengths = np.random.default_rng(0).integers(2, 129, 500)
    runs = Budget(torch.device("cpu"), cpu=1000, gpu=0).divide(lengths)
    assert sorted(np.concatenate(runs)) == list(range(500))
    assert max(lengths[run].sum() for run in runs) <= 1000 + 128
