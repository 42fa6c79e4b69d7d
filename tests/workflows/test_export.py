import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import packages_distributions, requires

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from tokenizers import Tokenizer

import indotweet
from indotweet.cli import main
from indotweet.neural.inference.bundle import write_bundle
from indotweet.text.normalize import Normalizer

onnxruntime = pytest.importorskip("onnxruntime")


RAW = [
    "@budi PASAR desa BURUKKKKK bgt 😡 https://t.co/abc",
    r"gk mantul &amp; jelek\nberas \xf0\x9f\x98\xa1 ya\tidak ðŸ˜¡",
    "",
    "the teachers were running, anak2 berjualan di sekolahnya [SEP]",
    "jadwal kereta " * 200,
]
WITH_ONLY = """
import runpy, sys
class Hide:
    names = set(sys.argv[1:])
    def find_spec(self, name, *_):
        if name in self.names:
            raise ModuleNotFoundError(name, name=name)
sys.meta_path.insert(0, Hide())
sys.argv[1:], sys.path[0] = [], "."
runpy.run_path("predict.py", run_name="__main__")
"""


@pytest.fixture(scope="module")
def exported(run, tmp_path_factory):
    out = tmp_path_factory.mktemp("onnx")
    assert main(["export", str(run), "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def modules():
    return packages_distributions()


def run_script(folder, lines, modules):
    """In a process that can import only what requirements.txt would install."""
    wanted, installed = (folder / "requirements.txt").read_text().splitlines()[1:], set()
    while wanted:
        name = re.match(r"[\w.-]+", wanted.pop())[0].lower().replace("_", "-")
        if name not in installed:
            installed.add(name)
            wanted += [line for line in requires(name) or [] if ";" not in line]
    kept = {module for module, owners in modules.items() if installed & {o.lower().replace("_", "-") for o in owners}}
    hidden = {*modules, "indotweet", "torch"} - kept - sys.stdlib_module_names
    assert {"indotweet", "torch", "transformers", "pydantic"} <= hidden
    command = [sys.executable, "-c", WITH_ONLY, *hidden]
    done = subprocess.run(command, cwd=folder, input="\r\n".join(lines).encode("utf-8-sig"), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return pd.DataFrame(map(json.loads, done.stdout.splitlines()))


def assert_same(found, model):
    expected = indotweet.predict(model, RAW)
    assert found["row"].tolist() == expected["row"].tolist()
    assert found["predicted"].fillna("").tolist() == expected["predicted"].fillna("").tolist()
    np.testing.assert_allclose(found.filter(like="prob_"), expected.filter(like="prob_"), atol=1e-5)


def test_the_script_labels_raw_tweets_without_indotweet_or_torch(run, exported, modules):
    assert_same(run_script(exported, RAW, modules), indotweet.load(run))


@pytest.mark.parametrize("reading", [("none", "id", False), ("paper", "id", True), ("paper", "en", True)])
def test_every_profile_and_a_users_slang_travel_with_it(run, exported, modules, tmp_path, reading):
    """The graph does not depend on the normaliser, so one slow export serves them all."""
    folder, model = shutil.copytree(exported, tmp_path / "onnx"), indotweet.load(run)
    model.normalizer = model.neural.tokens.normalizer = Normalizer(*reading, lexicon={"jelek": "mantap"})
    record = json.loads((folder / "export.json").read_bytes()) | {"normalizer": model.normalizer.to_dict()}
    (folder / "export.json").write_text(json.dumps(record))
    write_bundle(model.normalizer, folder)
    assert_same(run_script(folder, RAW, modules), model)


def test_the_int8_graph_works_by_itself(run, tmp_path):
    assert main(["export", str(run), "--out", str(tmp_path), "--int8"]) == 0
    ids = np.array([Tokenizer.from_file(str(tmp_path / "tokenizer.json")).encode("pasar desa buruk").ids])
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (logits,) = session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})
    model = indotweet.load(run)
    np.testing.assert_allclose(softmax(logits, axis=1), model.predict_proba("pasar desa buruk"), atol=0.05)
    assert json.loads((tmp_path / "labels.json").read_text()) == model.labels


def test_an_export_that_differs_is_not_kept(run, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "indotweet.neural.inference.export._Logits.forward", lambda self, ids, mask: -self.model(ids, mask).logits
    )
    with pytest.raises(indotweet.UserError, match="off by"):
        indotweet.export(run, tmp_path / "onnx")
    assert not list(tmp_path.iterdir())
