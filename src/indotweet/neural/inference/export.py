"""A classifier as ONNX, checked against the model that it came from."""

import logging
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import torch

from indotweet.errors import require
from indotweet.neural.inference.classifier import Classifier

INPUTS = ["input_ids", "attention_mask"]


class _Logits(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=input_ids, attention_mask=attention_mask).logits


def write_onnx(model: Any, tokenizer: Any, path: Path, int8: bool) -> None:
    """The library's own forward, for any number of texts of any length, from token ids to logits."""
    onnx, _ = require("onnx", "onnx"), require("onnxscript", "onnx")
    example = tokenizer(["satu dua tiga empat lima", "enam", "tujuh"], padding=True, return_tensors="pt")
    sizes = {0: "texts", 1: "tokens"}
    logger = logging.getLogger("torch.onnx")
    with warnings.catch_warnings(action="ignore"), ExitStack() as afterwards:
        afterwards.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.ERROR)
        program = torch.onnx.export(
            _Logits(model).eval(),
            tuple(example[name] for name in INPUTS),
            input_names=INPUTS,
            output_names=["logits"],
            dynamic_shapes=(sizes, sizes),
            verbose=False,
        )
    assert program
    program.save(path)
    if int8:
        quantization = require("onnxruntime.quantization", "onnx")
        graph = onnx.load(path)
        del graph.graph.value_info[:]  # The quantiser transposes weights, and then trips over their recorded shapes.
        # Seven-bit weights, because processors without VNNI overflow on eight.
        quantization.quantize_dynamic(graph, path, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)


def compare_onnx(classifier: Classifier, folder: Path, texts: Sequence[str]) -> dict[str, float]:
    """How far the probabilities of an export's script are from the model's, in padded batches of several sizes."""
    from indotweet.neural.inference.standalone import Predictor

    predictor, own = Predictor(folder), classifier.predict_proba(texts)
    exported = np.concatenate([predictor.predict_proba(part) for part in (texts[:1], texts[1:])])
    return {
        "texts": len(texts),
        "largest_difference": float(abs(exported - own).max()),
        "mean_difference": float(abs(exported - own).max(1).mean()),
        "same_labels": float(np.mean(exported.argmax(1) == own.argmax(1))),
    }
