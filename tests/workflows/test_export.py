import json

import numpy as np
import pytest
from scipy.special import softmax
from tokenizers import Tokenizer

import indotweet
from indotweet.cli import main

onnxruntime = pytest.importorskip("onnxruntime")


@pytest.mark.parametrize(("flags", "error"), [([], 1e-5), (["--int8"], 0.05)])
def test_the_export_works_by_itself(run, tmp_path, flags, error):
    assert main(["export", str(run), "--out", str(tmp_path), *flags]) == 0
    ids = np.array([Tokenizer.from_file(str(tmp_path / "tokenizer.json")).encode("pasar desa buruk").ids])
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (logits,) = session.run(None, {"input_ids": ids, "attention_mask": np.ones_like(ids)})
    model = indotweet.load(run)
    np.testing.assert_allclose(softmax(logits, axis=1), model.predict_proba("pasar desa buruk"), atol=error)
    assert json.loads((tmp_path / "labels.json").read_text()) == model.labels


def test_an_export_that_differs_is_not_kept(run, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "indotweet.neural.inference.export._Logits.forward", lambda self, ids, mask: -self.model(ids, mask).logits
    )
    with pytest.raises(indotweet.UserError, match="off by"):
        indotweet.export(run, tmp_path / "onnx")
    assert not list(tmp_path.iterdir())
