"""Label raw tweets with the exported model in this folder. It needs only what requirements.txt lists.

    python predict.py < tweets.txt > labels.jsonl       # a tweet a line, in UTF-8

From Python: `Predictor().predict(["antreannya cepat"])`.
"""

import json
import sys
from collections.abc import Iterable
from itertools import batched
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from indotweet.text.normalize import Normalizer

BATCH = 32


class Predictor:
    """`texts` is a string or several, as they were written."""

    def __init__(self, folder: str | Path = Path(__file__).parent) -> None:
        record = json.loads(Path(folder, "export.json").read_bytes())
        self.labels: list[str] = json.loads(Path(folder, "labels.json").read_bytes())
        self.normalize, self.pad_id = Normalizer.from_dict(record["normalizer"]), record["pad_id"]
        self.tokenizer = Tokenizer.from_file(str(Path(folder, "tokenizer.json")))
        self.tokenizer.enable_truncation(record["max_length"], direction=record["truncation_side"])
        self.tokenizer.no_padding()
        self.session = InferenceSession(Path(folder, "model.onnx"), providers=["CPUExecutionProvider"])

    def predict_proba(self, texts: str | Iterable[str]) -> np.ndarray:
        """`(texts, labels)`, in the order of `labels`."""
        texts = [texts] if isinstance(texts, str) else texts
        sequences = [self.tokenizer.encode(self.normalize(text)).ids for text in texts]
        lengths, logits = np.array([len(ids) for ids in sequences]), np.empty((len(sequences), len(self.labels)))
        for rows in map(list, batched(np.argsort(lengths), BATCH)):
            mask = np.arange(lengths[rows].max()) < lengths[rows, None]
            ids = np.full(mask.shape, self.pad_id, np.int64)
            ids[mask] = np.concatenate([sequences[row] for row in rows])
            logits[rows] = self.session.run(None, {"input_ids": ids, "attention_mask": mask.astype(np.int64)})[0]
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def predict(self, texts: str | Iterable[str]) -> list[str]:
        """The most probable label of each text."""
        return [self.labels[index] for index in self.predict_proba(texts).argmax(1)]


def main() -> None:
    """A line of JSON for each line read. One of which normalisation leaves nothing gets no class."""
    if sys.argv[1:] or sys.stdin.isatty():
        print(__doc__, file=sys.stderr)
        raise SystemExit(2)
    predictor = Predictor()
    names = ["predicted", *(f"prob_{label}" for label in predictor.labels)]
    for part in batched(enumerate(sys.stdin.buffer, 1), 4096):
        texts = [line.decode("utf-8-sig", "replace").rstrip("\r\n") for _, line in part]
        for (row, _), text, shares in zip(part, texts, predictor.predict_proba(texts), strict=True):
            answer = dict(zip(names, [predictor.labels[shares.argmax()], *shares.round(8).tolist()], strict=True))
            print(json.dumps({"row": row} | (answer if predictor.normalize(text).strip() else dict.fromkeys(names))))


if __name__ == "__main__":
    main()
