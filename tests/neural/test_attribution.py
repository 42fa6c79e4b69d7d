import numpy as np
import pytest
import torch
from captum.attr import IntegratedGradients

import indotweet
from indotweet.neural.attribution.path import Path, Plan


def plain_captum(model, text, reference):
    """Token scores from 400 steps on the library's own forward."""
    network, tokenizer = model.neural.model, model.neural.tokens.tokenizer
    ids = tokenizer(text, return_tensors="pt").input_ids.to(network.device)
    table = network.get_input_embeddings()
    baseline = table(ids).clone()
    baseline[0, 1:-1] = 0 if reference == "zero" else table.weight[getattr(tokenizer, f"{reference}_token_id")]
    target = network(ids).logits.argmax()

    def output(words):
        logits = network(inputs_embeds=words).logits
        return logits[:, target] - logits.mean(1)

    scores = IntegratedGradients(output).attribute(table(ids), baseline, n_steps=400).detach().sum(-1)[0, 1:-1]
    return scores.cpu().numpy(), float(output(table(ids)) - output(baseline))


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("reference", ["mask", "pad", "zero"])
def test_scores_agree_with_plain_captum(run, tweets, reference, device):
    model, texts = indotweet.load(run, device=device), tweets.text[:6].tolist()
    distances = []
    for text, found in zip(texts, model.explain(texts, reference=reference, tolerance=0.02), strict=True):
        expected, change = plain_captum(model, text, reference)
        assert found.output_change == pytest.approx(change, abs=1e-4)
        assert found.delta == pytest.approx(sum(found.scores) - change, abs=1e-4)
        assert found.gap <= 0.02
        distances.append(abs(found.scores - expected).sum() / abs(expected).sum())
    assert np.median(distances) < 0.05


def test_pieces_are_summed_into_words_as_written(run):
    model, text = indotweet.load(run), "Anak-anak MANTAP 😊 #Sekolah @warga https://example.com/a"
    (found,) = model.explain(text, tolerance=0.005, precision="fp32")
    assert found.words == text.split()
    tokens, _ = plain_captum(model, model.normalizer(text), "mask")
    sizes = [len(model.neural.tokens.tokenizer.tokenize(model.normalizer(word))) for word in found.words]
    expected = [part.sum() for part in np.split(tokens, np.cumsum(sizes)[:-1])]
    np.testing.assert_allclose(found.scores, expected, atol=0.03 * abs(tokens).sum())


def test_empty_and_overlong_texts(run):
    empty, long = indotweet.load(run).explain(["", "pasar " * 200])
    assert (empty.words, empty.output_change, empty.delta) == ([], 0, 0)
    assert np.count_nonzero(long.scores[126:]) == 0 < np.count_nonzero(long.scores[:126])


def test_a_chosen_target(run):
    toward, against = (
        indotweet.load(run).explain("pasar buruk", target=label)[0] for label in ("negative", "positive")
    )
    assert toward.scores[1] > 0 > against.scores[1]


@pytest.mark.parametrize("jump", [0.013, 0.31, 0.5, 0.987])
def test_a_path_finds_a_narrow_jump(jump):
    """One token rises steadily by 1, and another by 3 within a fiftieth of the path."""

    def output(alpha):
        return alpha + 1.5 * np.tanh((alpha - jump) * 200)

    path = Path(Plan(12, 0.02, 0.2, 200), output(0), output(1))
    while len(alphas := path.wanted):
        path.add(output(alphas), [np.array([1, 300 / np.cosh((alpha - jump) * 200) ** 2]) for alpha in alphas])
    assert path.complete
    assert len(path.points) < 50
    np.testing.assert_allclose(path.scores, [1, output(1) - output(0) - 1], atol=0.08)


def test_explaining_leaves_the_model_as_it_was(run):
    model = indotweet.load(run)
    before = model.predict_proba("pasar buruk")
    with torch.no_grad():
        model.explain("pasar buruk")
    assert np.array_equal(model.predict_proba("pasar buruk"), before)
