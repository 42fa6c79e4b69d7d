"""The GPU tests, then the speed benchmark on a randomly initialised BERT-base. It needs no network and no data."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["HF_HUB_OFFLINE"] = "1"

import numpy as np
import speed
import torch
from transformers import BertConfig, BertModel

import indotweet
from indotweet.data.sample import SAMPLE
from indotweet.text.normalize import Normalizer


def invent(folder: Path, rows: int, **sizes: int) -> list[str]:
    """Write a corpus, an encoder and a run into `folder`, and return the benchmark's arguments for them.

    The texts are the sample's words at random, with lengths spread as real tweets' are: 30 tokens on average.
    """
    random, sample = np.random.default_rng(0), indotweet.read(SAMPLE)
    words = [word for word in Normalizer()(" ".join(sample["text"])).split() if word.isalpha()]
    corpus = sample[["text", "label"]].sample(rows, replace=True, random_state=0)
    corpus["text"] = [" ".join(random.choice(words, 3 + int(length))) for length in random.gamma(2, 12.5, rows)]
    corpus.to_csv(folder / "corpus.csv", index=False)
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=31923, **sizes)).save_pretrained(folder / "encoder")
    vocabulary = ["[PAD]", "[UNK]", "[MASK]", "[CLS]", "[SEP]", *sorted(set(words))]
    (folder / "encoder" / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    indotweet.train(sample, folder / "run", model=folder / "encoder", epochs=3)
    return [str(folder / "corpus.csv"), "--run", str(folder / "run")]


def main() -> int:
    if not torch.cuda.is_available():
        print(f"No GPU: torch {torch.__version__} finds no CUDA device, so nothing was tested or measured.")
        return 2
    tests = subprocess.run([sys.executable, "-m", "pytest", "-q", "-m", "gpu"], cwd=Path(__file__).parents[1])
    jobs = ["--jobs", *(job for job in speed.JOBS if job != "two")]  # That one is about sharing a CPU.
    with TemporaryDirectory() as folder:
        speed.main([*invent(Path(folder), 20000), "--batches", "150", "--rows", "10000", "--explained", "100", *jobs])
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
