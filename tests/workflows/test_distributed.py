"""Two CPU processes and an odd number of rows, against one process."""

import json
import socket
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import indotweet

SCRIPT = """
import json, sys
import indotweet
from indotweet.neural.encoder.network import Network

run, source, out, options = *sys.argv[1:4], json.loads(sys.argv[4])
indotweet.train(source, f"{out}/run", **options)

scored, original = [], Network.run
Network.run = lambda self, ids, progress=None: scored.extend(ids) or original(self, ids, progress)
indotweet.predict(run, source, f"{out}/predicted.csv", device="cpu")
print(f"<{len(scored)}>", flush=True)
indotweet.embed(source, f"{out}/embedded.npz", model=run, device="cpu")
indotweet.explain(run, source, f"{out}/explained", device="cpu", precision="fp32")
"""


@pytest.fixture(scope="module")
def options(quick):
    return quick | {"device": "cpu", "epochs": 3, "precision": "fp32", "dropout": 0, "encoder_dropout": 0}


@pytest.fixture(scope="module")
def shared(run, tweets, options, tmp_path_factory):
    """107 rows leave 96 for training, which is whole batches, so one process takes the very same steps."""
    out = tmp_path_factory.mktemp("distributed")
    tweets[:107].to_csv(out / "odd.csv", index=False)
    (out / "job.py").write_text(SCRIPT)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launcher = ["-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    arguments = [out / "job.py", run, out / "odd.csv", out, json.dumps(options)]
    done = subprocess.run([sys.executable, *launcher, *arguments], capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stderr
    assert "<54>" in done.stdout
    assert "<53>" in done.stdout
    return out


def test_training(shared, tweets, options):
    together, alone = indotweet.load(shared / "run"), indotweet.train(shared / "odd.csv", **options)
    assert together.manifest["processes"] == 2
    assert together.metrics["train"]["rows"] == 96
    np.testing.assert_allclose(together.predict_proba(tweets), alone.predict_proba(tweets), atol=2e-3)


def test_predictions_and_embeddings(shared, run):
    alone = indotweet.predict(run, shared / "odd.csv")
    pd.testing.assert_frame_equal(pd.read_csv(shared / "predicted.csv"), alone, check_dtype=False, atol=1e-5)
    with np.load(shared / "embedded.npz") as together:
        assert together["row"].tolist() == list(range(1, 108))
        np.testing.assert_allclose(together["embeddings"], indotweet.embed(shared / "odd.csv", model=run), atol=1e-5)


def test_attributions(shared, run, tweets):
    together = pd.read_json(shared / "explained" / "attributions.jsonl", lines=True)
    alone = indotweet.load(run, device="cpu").explain(tweets[:107], precision="fp32")
    assert together["row"].tolist() == list(range(1, 108))
    np.testing.assert_allclose(np.concatenate(together["scores"]), np.concatenate([x.scores for x in alone]), atol=1e-3)
