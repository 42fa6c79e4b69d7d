"""Write a model as ONNX, with its tokenizer, its labels and a script that labels raw tweets."""

from pathlib import Path
from typing import Any

from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.output.claims import Job, claim_folder
from indotweet.data.output.tables import write_json
from indotweet.data.sample import SAMPLE
from indotweet.errors import UserError, require
from indotweet.model.interface import Model
from indotweet.model.loading import load
from indotweet.progress import note

LARGEST_DIFFERENCE = 1e-4
MEAN_INT8_DIFFERENCE = 0.05
WRITES = ["model.onnx", "tokenizer.json", "labels.json", "export.json", "predict.py", "requirements.txt"]


def export(run: str | Path | Model, out: str | Path, **options: Any) -> dict[str, float]:
    """Export, and return how the export compares with the model. One that differs too much is not kept."""
    settings = resolve(**options)
    require("onnxruntime", "onnx")
    from indotweet.neural.inference.bundle import write_bundle
    from indotweet.neural.inference.export import compare_onnx, write_onnx

    with claim_folder(out, settings, Job("export", writes=WRITES)) as claim:
        classifier = load(run, device="cpu").neural
        tokens, folder = classifier.tokens, claim.results
        note("Exporting, and then checking the export against the model.")
        write_onnx(classifier.model, tokens.tokenizer, folder / "model.onnx", settings.int8)
        tokens.tokenizer.save_pretrained(folder)
        write_json(classifier.labels, folder / "labels.json")
        record = {
            "max_length": tokens.max_length,
            "truncation_side": tokens.tokenizer.truncation_side,
            "pad_id": tokens.tokenizer.pad_token_id,
            "normalizer": tokens.normalizer.to_dict(),
            "int8": settings.int8,
        }
        write_json(record, folder / "export.json")
        write_bundle(tokens.normalizer, folder)
        texts = read_corpus(SAMPLE, resolve(), labels="ignore").text.tolist()[:100]
        check = compare_onnx(classifier, folder, [*texts, " ".join(texts)])
        difference, limit = (
            (check["mean_difference"], MEAN_INT8_DIFFERENCE)
            if settings.int8
            else (check["largest_difference"], LARGEST_DIFFERENCE)
        )
        if not difference <= limit:
            advice = "Export without --int8." if settings.int8 else "Upgrade torch and onnxscript, and try again."
            raise UserError(f"The export's probabilities are off by {difference:.2g}, more than {limit:g}. {advice}")
        write_json(record | {"check": check}, folder / "export.json")
    return check


def describe(check: dict[str, float]) -> str:
    return (
        f"Exported. On {check['texts']} texts, {check['same_labels']:.1%} of its labels are the model's, "
        f"and no probability differs by more than {check['largest_difference']:.2g}."
    )
