"""indotweet beside stock and tuned peers: same rows, model, threads and length limit, taking turns in one run.

    python benchmarks/speed.py tweets.csv --run runs/mine

The run's own encoder is used for training. Product and peers live in separate processes, so neither warms the other.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
import peers
import product
import torch
from transformers.trainer_pt_utils import get_length_grouped_indices

import indotweet
from indotweet.neural.hardware import device_name
from indotweet.process import SHORT_WAITS, tune_process

JOBS = ["train", "predict", "fast", "embed", "single", "explain", "clouds", "two"]
LONG_WAITS = {"GOMP_SPINCOUNT": "300000", "KMP_BLOCKTIME": "200"}
"""OpenMP's own defaults."""


class Benchmark:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.run, self.random = options, options.run, np.random.default_rng(0)
        model = indotweet.load(self.run, device="cpu")
        self.tokens, self.config = model.neural.tokens, model.neural.model.backbone.config
        self.first_only = model.neural.model.config.pooling != "mean"
        self.encoder = options.model or model.manifest["encoder"]["name"]
        tweets = indotweet.read(options.file)
        tweets["normalized"] = self.tokens.normalize(tweets["text"])
        # Repeated texts would flatter the product, which computes each once.
        self.tweets = tweets.drop_duplicates("normalized").sample(frac=1, random_state=0, ignore_index=True)
        self.tweets["tokens"] = [len(ids) for ids in self.tokens.ids(self.tweets["normalized"].tolist())]
        spawn = multiprocessing.get_context("spawn")
        self.workers = {side: ProcessPoolExecutor(1, spawn) for side in ("product", "peers")}
        # The product's process is tuned as the command's is. It imports torch as it starts, so it inherits the waits.
        with patch.dict(os.environ, SHORT_WAITS | dict(os.environ)):
            self.workers["product"].submit(tune_process).result()

    def race(self, contenders: dict[str, tuple[Any, ...]], once: tuple[str, ...] = ("stock",)) -> tuple[dict, dict]:
        """Seconds for each round, and results. The slowest contenders run in the first round alone."""
        seconds, results = {name: [] for name in contenders}, {}
        for round_ in range(self.options.rounds):
            for name, (work, *arguments) in contenders.items():
                if round_ == 0 or name not in once:
                    taken, results[name] = self.workers[work.__module__].submit(work, *arguments).result()
                    seconds[name].append(taken)
        return seconds, results

    def share(self, tokens: Any, passes: Any, seconds: list[float], precision: str, first_only: bool = True) -> str:
        """The dense layers' operations, over what the machine could do in that time."""
        width, inner = self.config.hidden_size, self.config.intermediate_size
        layer, last = 4 * width**2 + 2 * width * inner, width**2 + 2 * width * inner
        weights = self.config.num_hidden_layers * layer - last * (first_only and self.first_only)
        limit = self.workers["product"].submit(product.product_limit, width, precision).result()
        return (
            f"{2 * weights * np.sum(tokens * passes) / np.median(seconds) / limit:.0%} of {limit / 1e9:.0f} {precision}"
        )

    @staticmethod
    def show(job: str, rows: int, seconds: dict[str, list[float]], ours: str, share: str, quality: str) -> None:
        def rate(taken: list[float]) -> str:
            spread = f" ±{np.ptp(taken) / 2 / np.median(taken):.0%}" * (len(taken) > 1)
            return f"{rows / np.median(taken):.{3 if rows / np.median(taken) < 1000 else 6}g}{spread}"

        others = "; ".join(
            f"**{np.median(taken) / np.median(seconds[ours]):.2f}x** {name} ({rate(taken)})"
            for name, taken in seconds.items()
            if name != ours
        )
        print(f"| {job} | {rate(seconds[ours])} | {others} | {share} | {quality} |", flush=True)

    def train(self) -> None:
        """The tuned peer gets batches as `group_by_length` makes them from the whole file, from all over its range."""
        size, lengths = peers.BATCH, self.tweets["tokens"].to_numpy()
        order = get_length_grouped_indices(lengths.tolist(), size, generator=torch.Generator().manual_seed(0))
        batches = np.array(order[: len(order) // size * size]).reshape(-1, size)
        batches = batches[_spaced(lengths[batches].sum(1), self.options.batches)]
        grouped = self.tweets.loc[self.random.permutation(batches).ravel()]
        grouped["class"] = grouped["label"].factorize()[0]
        mixed = grouped.sample(frac=1, random_state=0)
        contenders = {
            "ours": (product.train, self.encoder, mixed["text"].tolist(), mixed["class"].tolist()),
            "tuned": (
                peers.train,
                self.encoder,
                grouped["normalized"].tolist(),
                grouped["class"].tolist(),
                peers.FASTEST,
            ),
            "stock": (peers.train, self.encoder, mixed["normalized"].tolist(), mixed["class"].tolist(), "fp32"),
        }
        seconds, _ = self.race(contenders)
        self.show(
            "Train", len(mixed), seconds, "ours", self.share(mixed["tokens"], 3, seconds["ours"], peers.FASTEST), ""
        )

    def _exact(self, job: str, ours: Any, theirs: Any, first_only: bool) -> np.ndarray:
        rows = self.tweets[: self.options.rows]
        raw, texts = rows["text"].tolist(), rows["normalized"].tolist()
        seconds, results = self.race(
            {
                "ours": (ours, self.run, raw),
                "sorted fp32": (theirs, self.run, texts, True),
                "stock": (theirs, self.run, texts, False),
            },
        )
        share = self.share(rows["tokens"], 1, seconds["ours"], "fp32", first_only)
        self.show(job, len(rows), seconds, "ours", share, f"within {abs(results['ours'] - results['stock']).max():.0e}")
        return results["stock"]

    def embed(self) -> None:
        self._exact("Embed", product.embed, peers.embed, first_only=False)

    def predict(self) -> None:
        self._exact("Predict", product.predict, peers.predict, first_only=True)

    def fast(self) -> None:
        rows, on_cpu = self.tweets[: self.options.fast_rows], peers.DEVICE.type == "cpu"
        raw, texts = rows["text"].tolist(), rows["normalized"].tolist()
        contenders = {"ours": (product.predict_fast, self.run, raw), "our exact": (product.predict, self.run, raw)}
        if peers.FASTEST != "fp32":
            contenders[f"sorted {peers.FASTEST}"] = (peers.predict, self.run, texts, True, peers.FASTEST)
        if on_cpu and find_spec("onnxruntime"):
            contenders["ONNX Runtime int8"] = (peers.predict_onnx, self.run, texts)
        if on_cpu and peers.has_openvino():
            contenders["OpenVINO int8"] = (peers.predict_openvino, self.run, texts, tuple(texts[:128]))
        elif on_cpu:
            print("For OpenVINO, without telemetry: pip install --no-deps openvino nncf pydot ninja", file=sys.stderr)
        seconds, results = self.race(contenders, once=("our exact",))
        exact = results.pop("our exact")
        quality = ", ".join(
            f"{name} {np.mean(found.argmax(1) == exact.argmax(1)):.2%} ({abs(found - exact).max(1).mean():.3f})"
            for name, found in results.items()
        )
        self.show("`predict --fast`", len(rows), seconds, "ours", "", f"exact labels (probabilities off by): {quality}")

    def single(self) -> None:
        rows = self.tweets[:40]
        ours = product.predict_singly, self.run, rows["text"].tolist()
        seconds, _ = self.race(
            {"ours": ours, "pipeline": (peers.predict_singly, self.run, rows["normalized"].tolist())}
        )
        self.show("One text at a time", 40, seconds, "ours", self.share(rows["tokens"], 1, seconds["ours"], "fp32"), "")

    def explain(self) -> None:
        """On a few texts from all over the range of lengths of the corpus that `clouds` explains."""
        corpus = self.tweets[: self.options.corpus]
        rows = corpus.iloc[_spaced(corpus["tokens"].to_numpy(), self.options.explained)]
        texts = rows["normalized"].tolist()
        contenders = {
            "ours": (product.explain, self.run, rows["text"].tolist()),
            "Captum 50": (peers.explain, self.run, texts),
        }
        if peers.FASTEST != "fp32":
            contenders[f"Captum 50 in {peers.FASTEST}"] = (peers.explain, self.run, texts, 50, peers.FASTEST)
        seconds, results = self.race(contenders, once=tuple(contenders)[1:])
        self.captum = seconds["Captum 50"][0] / rows["tokens"].sum()
        found = results.pop("ours")
        gaps = {"ours": [x.gap for x in found]} | {name: [gap for _, gap in x] for name, x in results.items()}
        quality = ", ".join(f"{name} {np.mean(np.array(x) <= 0.05):.0%}" for name, x in gaps.items())
        share = self.share(rows["tokens"], 2 * np.array([x.steps for x in found]), seconds["ours"], peers.FASTEST)
        self.show("Explain", len(rows), seconds, "ours", share, f"gaps within 5%: {quality}")

    def clouds(self) -> None:
        """Captum's time is scaled by tokens from `explain`, since it would take most of an hour."""
        rows = self.tweets[: self.options.corpus]
        seconds, results = self.race({"ours": (product.explain_corpus, self.run, rows["text"].tolist())}, ("ours",))
        steps, gaps = np.array([(attribution.steps, attribution.gap) for attribution in results["ours"]]).T
        share = self.share(rows["tokens"], 2 * steps, seconds["ours"], peers.FASTEST)
        seconds["Captum 50"] = [self.captum * rows["tokens"].sum()]
        quality = f"gaps within 5%: {np.mean(gaps <= 0.05):.1%}; {steps.mean():.1f} steps"
        self.show("Explain a corpus", len(rows), seconds, "ours", share, quality)

    def two(self) -> None:
        """Two `train` commands at once against one, by their training loops, with our waits and with OpenMP's own."""
        rows = self.tweets[["text", "label"]][: 4 * self.options.batches * peers.BATCH]
        seconds: dict[tuple[str, int], list[float]] = {}
        for _ in range(self.options.rounds):
            for name, waits in (("ours", {}), ("OpenMP's waits", LONG_WAITS)):
                for count in (1, 2):
                    seconds.setdefault((name, count), []).append(_train_at_once(count, rows, self.encoder, waits))
        ratios = [f"{name} {np.median(seconds[name, 2]) / np.median(seconds[name, 1]):.2f}x" for name, _ in seconds]
        for count, job in ((1, "One job alone"), (2, "Two jobs at once")):
            times = {name: taken for (name, jobs), taken in seconds.items() if jobs == count}
            self.show(job, len(rows), times, "ours", "", f"time against one: {', '.join(ratios[::2])}" * (count - 1))


def _train_at_once(count: int, rows: Any, encoder: str, variables: dict[str, str]) -> float:
    """The seconds of the slowest training loop, among `count` commands that start together."""
    with TemporaryDirectory() as scratch:
        source, runs = Path(scratch, "tweets.csv"), [Path(scratch, str(number)) for number in range(count)]
        rows.to_csv(source, index=False)
        command = [sys.executable, "-m", "indotweet", "train", source, "--model", encoder, "--epochs", "1", "--out"]
        options = {"env": os.environ | variables, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        jobs = [subprocess.Popen([*command, run], **options) for run in runs]
        errors = [job.communicate()[1] for job in jobs]
        if any(job.returncode for job in jobs):
            raise SystemExit("".join(errors))
        return max(json.loads((run / "metrics.json").read_bytes())["train"]["seconds"] for run in runs)


def _spaced(sizes: np.ndarray, count: int) -> np.ndarray:
    """The indices of `count` items at evenly spaced ranks of size."""
    return np.argsort(sizes, kind="stable")[((np.arange(count) + 0.5) * len(sizes) / count).astype(int)]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", help="labelled tweets")
    parser.add_argument("--run", required=True, help="a fine-tuned run")
    parser.add_argument("--model", help="the encoder to train, if the run's own has moved")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--batches", type=int, default=12, help="training steps to time")
    parser.add_argument("--rows", type=int, default=512, help="texts to predict and embed")
    parser.add_argument("--fast-rows", type=int, default=3000, help="texts for predict --fast")
    parser.add_argument("--explained", type=int, default=16, help="texts to explain beside Captum")
    parser.add_argument("--corpus", type=int, default=1000, help="texts to draw clouds from")
    options = parser.parse_args(arguments)

    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "indotweet", "--help"], check=True, capture_output=True)
    print(f"`indotweet --help`: {time.perf_counter() - start:.2f} s")
    benchmark = Benchmark(options)
    print(f"{device_name(peers.DEVICE)}; {benchmark.tweets['tokens'].mean():.0f} tokens a text\n")
    print("| Job | Texts/s | Against peers (their texts/s) | Share of the limit | Quality |\n|---|---|---|---|---|")
    for job in JOBS:
        if job in options.jobs or (job == "explain" and "clouds" in options.jobs):
            getattr(benchmark, job)()


if __name__ == "__main__":
    main()
