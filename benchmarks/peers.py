"""What a user would write without indotweet: plain Transformers, ONNX Runtime, OpenVINO and Captum.

Each function takes normalised texts, warms up, and returns the seconds that the work took and its result.
"""

import logging
import sys
import time
from contextlib import redirect_stdout
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
import transformers
from captum.attr import IntegratedGradients
from datasets import Dataset
from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainerCallback, TrainingArguments

from indotweet.config import resolve
from indotweet.neural.hardware import DTYPES, fastest_precision
from indotweet.neural.inference.export import INPUTS, write_onnx
from indotweet.neural.modeling_indotweet import IndoTweetForSequenceClassification

BATCH, LENGTH = 32, 128
LOCAL = {"use_kernels": False}
"""On a GPU, Transformers would otherwise fetch kernels from the Hub, and fail without a network."""
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
FASTEST = fastest_precision(resolve(), DEVICE)
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def clock() -> float:
    if DEVICE.type == "cuda":
        torch.cuda.synchronize()
    return time.perf_counter()


def trainer(
    encoder: str, texts: list[str], labels: list[int], precision: str, folder: str, **arguments: Any
) -> Trainer:
    tokenizer = AutoTokenizer.from_pretrained(encoder)
    transformers.set_seed(arguments.get("seed", 0))
    model = AutoModelForSequenceClassification.from_pretrained(encoder, num_labels=max(labels) + 1, **LOCAL)
    rows = Dataset.from_dict({**tokenizer(texts, truncation=True, max_length=LENGTH), "label": labels})
    settings = TrainingArguments(
        folder,
        per_device_train_batch_size=BATCH,
        optim="adamw_torch_fused",
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        use_cpu=DEVICE.type == "cpu",
        save_strategy="no",
        disable_tqdm=True,
        **arguments,
    )
    made = Trainer(model, settings, train_dataset=rows, processing_class=tokenizer)
    made.remove_callback(transformers.PrinterCallback)
    return made


def train(encoder: str, texts: list[str], labels: list[int], precision: str) -> tuple[float, None]:
    """One pass over the rows in the order given, after two steps of warm-up."""
    times = []

    class Timer(TrainerCallback):
        def on_step_end(self, args: Any, state: Any, control: Any, **kwargs: Any) -> None:
            if state.global_step in (2, state.max_steps):
                times.append(clock())

    with TemporaryDirectory() as folder:
        texts, labels = texts[: 2 * BATCH] + texts, labels[: 2 * BATCH] + labels
        made = trainer(
            encoder, texts, labels, precision, folder, num_train_epochs=1, train_sampling_strategy="sequential"
        )
        made.add_callback(Timer())
        made.train()
    return times[1] - times[0], None


@cache
def load(run: str, precision: str = "fp32") -> tuple[Any, Any]:
    folder = Path(run, "model")
    model = IndoTweetForSequenceClassification.from_pretrained(folder, dtype=DTYPES[precision], **LOCAL)
    return model.to(DEVICE).requires_grad_(False), AutoTokenizer.from_pretrained(folder, trust_remote_code=False)


def _batched(forward: Any, tokenizer: Any, texts: list[str], by_length: bool) -> tuple[float, np.ndarray]:
    def outputs(texts: list[str]) -> np.ndarray:
        ids = tokenizer(texts, truncation=True, max_length=LENGTH)["input_ids"]
        order = np.argsort([len(row) for row in ids]) if by_length else np.arange(len(ids))
        batches = (order[start : start + BATCH] for start in range(0, len(ids), BATCH))
        found = [
            forward(tokenizer.pad({"input_ids": [ids[i] for i in batch]}, return_tensors="pt")) for batch in batches
        ]
        return torch.cat(found).float().cpu().numpy()[np.argsort(order)]

    with torch.inference_mode():
        outputs(texts[:8])
        start = clock()
        result = outputs(texts)
        return clock() - start, result


def predict(run: str, texts: list[str], by_length: bool, precision: str = "fp32") -> tuple[float, np.ndarray]:
    model, tokenizer = load(run, precision)
    return _batched(lambda batch: model(**batch.to(DEVICE)).logits.float().softmax(1), tokenizer, texts, by_length)


def embed(run: str, texts: list[str], by_length: bool) -> tuple[float, np.ndarray]:
    model, tokenizer = load(run)

    def mean(batch: Any) -> torch.Tensor:
        tokens, mask = model.backbone(**batch.to(DEVICE)).last_hidden_state, batch["attention_mask"][..., None]
        return (tokens * mask).sum(1) / mask.sum(1)

    return _batched(mean, tokenizer, texts, by_length)


@cache
def _session(run: str) -> Any:
    import onnxruntime

    with TemporaryDirectory() as folder:
        write_onnx(*load(run), Path(folder, "model.onnx"), int8=True)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        return onnxruntime.InferenceSession(Path(folder, "model.onnx"), options)


def predict_onnx(run: str, texts: list[str]) -> tuple[float, np.ndarray]:
    session = _session(run)

    def forward(batch: Any) -> torch.Tensor:
        return torch.from_numpy(session.run(None, {name: value.numpy() for name, value in batch.items()})[0]).softmax(1)

    return _batched(forward, load(run)[1], texts, by_length=True)


def has_openvino() -> bool:
    """Only without its telemetry, which reports on import: `pip install --no-deps openvino nncf pydot ninja`."""
    return all(map(find_spec, ("openvino", "nncf"))) and not find_spec("openvino_telemetry")


@cache
def _compiled(run: str, calibration: tuple[str, ...]) -> Any:
    import nncf
    import openvino

    nncf.set_log_level(logging.ERROR)
    model, tokenizer = load(run)
    encoded = (tokenizer(text, truncation=True, max_length=LENGTH) for text in calibration)
    examples = [{name: np.array([one[name]]) for name in INPUTS} for one in encoded]
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        write_onnx(model, tokenizer, Path(folder, "model.onnx"), int8=False)
        graph = nncf.quantize(
            openvino.Core().read_model(Path(folder, "model.onnx")),
            nncf.Dataset(examples),
            model_type=nncf.ModelType.TRANSFORMER,
            subset_size=len(examples),
            ignored_scope=nncf.IgnoredScope(types=["Gather"]),  # With 8-bit embedding tables it fails to compile.
        )
        # Its own default, unless this CPU is held to AVX2: it would then still choose bf16, and fail.
        precision = {"INFERENCE_PRECISION_HINT": "f32"} if FASTEST == "fp32" else {}
        return openvino.compile_model(graph, "CPU", {"INFERENCE_NUM_THREADS": torch.get_num_threads(), **precision})


def predict_openvino(run: str, texts: list[str], calibration: tuple[str, ...]) -> tuple[float, np.ndarray]:
    """Static int8 from NNCF. Quantising is not timed, since its result can be stored."""
    compiled = _compiled(run, calibration)

    def forward(batch: Any) -> torch.Tensor:
        return torch.from_numpy(compiled({name: batch[name].numpy() for name in INPUTS})[0]).softmax(1)

    return _batched(forward, load(run)[1], texts, by_length=True)


def predict_singly(run: str, texts: list[str]) -> tuple[float, None]:
    model, tokenizer = load(run)
    classify = transformers.pipeline("text-classification", model, tokenizer=tokenizer, device=DEVICE, truncation=True)
    classify(texts[0])
    start = clock()
    for text in texts:
        classify(text)
    return clock() - start, None


def _attribute(run: str, text: str, steps: int, precision: str) -> tuple[np.ndarray, float]:
    model, tokenizer = load(run, precision)
    ids = tokenizer(text, truncation=True, max_length=LENGTH, return_tensors="pt")["input_ids"].to(DEVICE)
    words = model.get_input_embeddings()(ids)
    blank = words.clone()
    blank[0, 1:-1] = model.get_input_embeddings().weight[tokenizer.mask_token_id]
    logits = model(inputs_embeds=torch.cat([words, blank])).logits.float()
    target = logits[0].argmax()

    def output(logits: torch.Tensor) -> torch.Tensor:
        return logits[:, target] - logits.mean(1)

    method = IntegratedGradients(lambda words: output(model(inputs_embeds=words.to(model.dtype)).logits.float()))
    scores = method.attribute(words.float(), blank.float(), n_steps=steps, internal_batch_size=50)
    change = float(output(logits)[0] - output(logits)[1])
    return scores.sum(-1)[0, 1:-1].cpu().numpy(), abs(float(scores.sum()) - change) / max(abs(change), 0.5)


def explain(run: str, texts: list[str], steps: int = 50, precision: str = "fp32") -> tuple[float, list[Any]]:
    """Each text's token scores and completeness gap."""
    _attribute(run, texts[0], 2, precision)
    start = clock()
    found = [_attribute(run, text, steps, precision) for text in texts]
    return clock() - start, found
