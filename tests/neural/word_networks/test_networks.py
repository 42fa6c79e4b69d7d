import random

import numpy as np
import pytest
import torch

from indotweet.estimators import build
from indotweet.neural.word_networks.layers import CapsNet, Lstm, route, squash


def test_squash_keeps_the_direction_and_bounds_the_length():
    assert squash(torch.tensor([3.0, 4.0])).tolist() == pytest.approx([0.6 * 25 / 26, 0.8 * 25 / 26])


def test_routing_matches_the_papers_loop():
    votes = np.random.default_rng(0).normal(size=(2, 5, 3))
    logits = np.zeros((2, 5))
    for _ in range(3):
        coupling = np.exp(logits) / np.exp(logits).sum(axis=0)
        sums = [sum(coupling[j, i] * votes[j, i] for i in range(5)) for j in range(2)]
        capsules = [s @ s / (1 + s @ s) * s / np.linalg.norm(s) for s in sums]
        logits += [[votes[j, i] @ capsules[j] for i in range(5)] for j in range(2)]
    assert route(torch.tensor(votes)[None])[0].numpy() == pytest.approx(np.array(capsules))


def test_margin_loss_worked_by_hand():
    losses = CapsNet(5, 4, 3, 2, 0).losses(torch.tensor([[0.7, 0.5, 0.05], [0.0, 0.95, 0.1]]), torch.tensor([0, 1]))
    assert losses.tolist() == pytest.approx([0.2**2 + 0.5 * 0.4**2, 0])


@pytest.mark.parametrize("kind", [Lstm, CapsNet])
def test_order_matters_and_padding_does_not(kind):
    torch.manual_seed(0)
    network = kind(9, 6, 3, 4, 0.3).eval()

    def scores(*ids):
        return network(torch.tensor([ids]), (torch.tensor([ids]) > 0).float())

    assert torch.allclose(scores(1, 2, 3), scores(1, 2, 3, 0, 0), atol=1e-7)
    assert torch.allclose(scores(0), scores(0, 0, 0), atol=1e-7)
    assert not torch.allclose(scores(1, 2, 3), scores(3, 2, 1), atol=1e-7)


def test_training_and_predicting_leave_the_hosts_generators_and_threads_alone(tweets):
    def host():
        generators = torch.get_rng_state().tolist(), np.random.get_state()[1].tolist(), random.getstate()
        return *generators, torch.get_num_threads(), torch.is_grad_enabled()

    model = build("tfidf:lstm").set_params(classifier__epochs=1, classifier__hidden=4)
    with torch.no_grad():
        before = host()
        model.fit(tweets["text"], tweets["label"]).predict(["mantap"])
        assert host() == before
