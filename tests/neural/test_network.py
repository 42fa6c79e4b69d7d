"""The fast forward against the library's own, in outputs and in gradients."""

import numpy as np
import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoModelForSequenceClassification

from indotweet.config import resolve
from indotweet.neural.encoder import onednn
from indotweet.neural.encoder.attention import Grid
from indotweet.neural.encoder.batches import Batch, Budget
from indotweet.neural.encoder.dense import Dense, FrozenDense, SampledDense
from indotweet.neural.encoder.forward import _dropped
from indotweet.neural.encoder.network import Network
from indotweet.neural.encoder.onednn import has_products, largest_int8_weight
from indotweet.neural.hardware import cpu_has, fastest_precision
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


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("texts", [2, 12])
def test_the_routines_of_each_kind_of_cpu_give_the_librarys_results(wide, texts, monkeypatch):
    monkeypatch.setattr(onednn, "is_wide", lambda: wide)
    model, sequences = build("bert", "mean"), draw([30] * texts)
    batch, expected = Batch(sequences, model.device), one_at_a_time(model, sequences)
    np.testing.assert_allclose(Network(model, "fp32").run(sequences), expected.detach(), atol=1e-4)
    every, table = list(model.backbone.encoder.parameters()), [model.get_input_embeddings().weight]
    for kind, weights in ((Dense, every), (None, table)):
        found = torch.autograd.grad(Network(model, "fp32", kind=kind)(batch).sin().sum(), weights)
        wanted = torch.autograd.grad(expected.sin().sum(), weights, retain_graph=True)
        torch.testing.assert_close(found, wanted, atol=1e-4, rtol=1e-3)


@pytest.mark.skipif(not has_products(), reason="only oneDNN's path samples")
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


@pytest.mark.parametrize("free_slots", [0, 10_000])
@pytest.mark.parametrize("pooling", ["cls", "mean"])
@pytest.mark.parametrize(("precision", "error"), [("fp32", 1e-4), ("fp16", 0.01), ("bf16", 0.08)])
def test_the_gpus_layout_gives_the_librarys_outputs_and_gradients(precision, error, pooling, free_slots, monkeypatch):
    monkeypatch.setattr("indotweet.neural.encoder.forward._on_gpu", lambda module: True)
    monkeypatch.setattr("indotweet.neural.encoder.attention.FREE_SLOTS", free_slots)
    model, sequences = build("bert", pooling), draw([*LENGTHS["mixed"], 130])
    network = Network(model, precision, kind=Dense)
    assert network.fast

    def with_gradient(logits):
        parts = torch.autograd.grad(logits[:, 0].sum(), list(model.parameters()), materialize_grads=True)
        return logits, torch.cat([part.ravel() for part in parts])

    ours, theirs = network(Batch(sequences, model.device)), one_at_a_time(model, sequences)
    for found, expected in zip(with_gradient(ours), with_gradient(theirs), strict=True):
        assert (found - expected).norm() / expected.norm() < error


def test_a_gpu_meets_fewer_shapes_than_with_padding():
    batches = np.random.default_rng(0).gamma(2, 13, (300, 32)).astype(int).clip(0, 125) + 3
    shapes = {Grid(Batch(draw(lengths), torch.device("cpu")), 12, torch.float32).shape for lengths in batches}
    assert len(shapes) <= 5 < len(set(batches.max(1)))


def missing(*arguments):
    raise AttributeError("no such operator")


@pytest.fixture
def untried():
    """As in a new process."""
    yield [probe.cache_clear() for probe in (has_products, largest_int8_weight)]
    has_products.cache_clear()
    largest_int8_weight.cache_clear()


@pytest.mark.parametrize("precision", ["fp32", "bf16"])
@pytest.mark.parametrize("attend", [missing, lambda query, *_: query])
def test_a_fast_pass_that_fails_its_check_gives_way_to_the_librarys(attend, precision, monkeypatch, capsys):
    model, sequences = build("bert", "mean").requires_grad_(False), draw(LENGTHS["mixed"])
    assert Network(model, precision).fast
    assert not capsys.readouterr().err
    monkeypatch.setattr("indotweet.neural.encoder.forward._attend", attend)
    found = Network(model, precision).run(sequences)
    assert "failed its check" in capsys.readouterr().err
    np.testing.assert_allclose(found, one_at_a_time(model, sequences), atol=1e-5 if precision == "fp32" else 0.05)


def test_the_check_leaves_dropout_on_and_draws_no_random_numbers():
    model = build("bert", "mean").train()
    state = torch.get_rng_state()
    assert Network(model, "fp32", kind=Dense).fast
    assert all(module.training for module in model.modules())
    assert torch.equal(torch.get_rng_state(), state)


@pytest.mark.skipif(not has_products(), reason="this CPU does not use oneDNN")
@pytest.mark.parametrize("broken", ["missing", "wrong"])
def test_private_operators_are_tried_before_use(broken, untried, monkeypatch, capsys):
    for space, name in ((torch.ops.mkldnn, "_linear_pointwise"), (torch.ops.onednn, "qlinear_pointwise")):
        real = getattr(space, name)
        monkeypatch.setattr(space, name, missing if broken == "missing" else lambda *x, real=real: 1.001 * real(*x))
    model, sequences = build("bert", "mean").requires_grad_(False), draw(LENGTHS["mixed"])
    network = Network(model, "fp32")
    np.testing.assert_allclose(network.run(sequences), one_at_a_time(model, sequences), atol=1e-5)
    assert largest_int8_weight(torch.float32) == 0
    assert capsys.readouterr().err.count("failed their check") == 2


def test_kernels_follow_the_capability_that_torch_is_held_to(monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True, "avx512_bf16": True})
    found = {}
    for level in ("AVX512", "AVX2", "DEFAULT"):
        monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda level=level: level)
        found[level] = fastest_precision(resolve(), torch.device("cpu")), cpu_has("avx2")
    assert found == {"AVX512": ("bf16", True), "AVX2": ("fp32", True), "DEFAULT": ("fp32", False)}
