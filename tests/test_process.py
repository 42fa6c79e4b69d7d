"""The command tunes its own process, and the library leaves the user's alone."""

import os
import random
import subprocess
import sys

import numpy as np
import pytest
import torch

import indotweet

SCRIPT = """
import os, sys
from indotweet.process import tune_process

tune_process()
print("\\U0001f60a", os.environ.get("GOMP_SPINCOUNT"), "torch" in sys.modules)
"""


def test_a_baselines_files_need_no_torch():
    script = "import sys, indotweet.model.skops_files; print('torch' in sys.modules, None in sys.modules.values())"
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False", b"False"]


@pytest.mark.parametrize(
    ("given", "spins"), [({}, "2000"), ({"GOMP_SPINCOUNT": "7"}, "7"), ({"OMP_WAIT_POLICY": "active"}, "None")]
)
def test_tuning_prints_any_text_and_respects_the_users_own_wait_policy(given, spins):
    environment = {name: value for name, value in os.environ.items() if "OMP_" not in name}
    environment |= {"PYTHONIOENCODING": "cp1252", **given}
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment)
    assert output.decode().split() == ["😊", spins, "False"]


def test_the_library_neither_reseeds_nor_retunes_its_host(run, tweets, quick):
    def state():
        generators = random.getstate(), str(np.random.get_state()), torch.get_rng_state().tolist()
        variables = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
        return generators, variables, torch.get_num_threads(), torch.is_grad_enabled()

    random.random(), np.random.rand(), torch.rand(1)
    before = state()
    indotweet.train(tweets[:60], **quick | {"epochs": 1})
    indotweet.embed(["pasar"], model=quick["model"])
    indotweet.load(run).explain("pasar buruk")
    assert state() == before
