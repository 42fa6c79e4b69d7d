"""The wall time of every command, and of its Python function once the libraries are loaded.

    python benchmarks/commands.py rated.csv --run runs/mine --raters rater_a rater_b --keyword pertamax

The file needs a `text` column and two raters' labels. The task is to tell the first rater's commonest label from the
rest, under two of the run's names. Each job gets 100 rows, and then the whole file if it uses the encoder, or else
--rows texts that each join the halves of two tweets.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from corpus import spliced

import indotweet
from indotweet.neural.training import recipe  # noqa: F401 (loads torch and Transformers before any call is timed)

SMALL = 100


@dataclass
class Job:
    """`suffix` is that of its output, or None if it has none. `before` is what it takes ahead of the file."""

    title: str
    suffix: str | None = ""
    settings: dict = field(default_factory=dict)
    before: tuple[str, ...] = ()

    def seconds(self, *files: Path) -> list[float]:
        """As a command, and as a function."""
        name, arguments = self.title.split()[0], [*self.before, *map(str, files)]
        with TemporaryDirectory() as folder:
            # In one folder, the second report would reuse the first one's analysis.
            outs = [{} if self.suffix is None else {"out": f"{folder}/{way}/out{self.suffix}"} for way in "ab"]
            flags = [f"--set={key}={value}" for key, value in self.settings.items()]
            line = [
                sys.executable,
                "-m",
                "indotweet",
                name,
                *arguments,
                *flags,
                *map("--out={}".format, outs[0].values()),
            ]
            return [
                timed(partial(subprocess.run, line, check=True, stdout=subprocess.DEVNULL)),
                timed(partial(getattr(indotweet, name), *arguments, **outs[1], **self.settings)),
            ]


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def without_encoder(options: argparse.Namespace) -> list[Job]:
    return [
        Job("inspect", None),
        Job("prepare", ".csv"),
        Job("agree", ".csv", {"raters": options.raters}),
        Job("keywords", settings={"keywords": options.keyword}),
        Job("themes"),
        Job("train --baseline tfidf:lr", settings={"baseline": "tfidf:lr"}),
    ]


def with_encoder(run: str, encoder: str) -> list[Job]:
    models = "tfidf:lr,bert:svc"
    return [
        Job("train --epochs 1", settings={"epochs": 1, "model": encoder}),
        Job("evaluate", before=(run,)),
        Job("predict", ".csv", before=(run,)),
        Job("predict --fast", ".csv", {"fast": True}, (run,)),
        Job("embed", ".npz", {"model": encoder}),
        Job("explain --fast --sample 400", "", {"fast": True, "sample": 400}, (run,)),
        Job("report --sample 400", ".html", {"sample": 400}, (run,)),
        Job(f"compare --models {models} --folds 5", "", {"models": models, "folds": 5, "model": encoder}),
    ]


def show(title: str, *cells: float | str) -> None:
    print(" | ".join([f"| `{title}`", *(x if isinstance(x, str) else f"{x:.1f}" for x in cells)]) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--run", required=True)
    parser.add_argument("--raters", nargs=2, required=True)
    parser.add_argument("--keyword", required=True)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--only", nargs="+", metavar="COMMAND", help="time these commands alone")
    options = parser.parse_args()
    model, tweets = indotweet.load(options.run), pd.read_csv(options.file).sample(frac=1, random_state=0)
    rated = tweets[options.raters[0]]
    tweets["label"] = rated.eq(rated.mode()[0]).map({True: model.labels[0], False: model.labels[1]})
    pool, chance = [str(text).split(" ") for text in tweets["text"]], random.Random(0)
    many = tweets.sample(options.rows, replace=True, random_state=0)
    many["text"] = [spliced(pool[place], chance.choice(pool)) for place in tweets.index.get_indexer(many.index)]

    print(f"| Seconds | {SMALL} rows: command | Python | Large file: rows | Command | Python |\n|---|" + "--:|" * 5)
    with TemporaryDirectory() as folder:
        small, whole, large = (Path(folder, f"{name}.csv") for name in ("small", "whole", "large"))
        for rows, path in [(tweets[:SMALL], small), (tweets, whole), (many, large)]:
            rows.to_csv(path, index=False)
        jobs = [(job, large, len(many)) for job in without_encoder(options)]
        jobs += [(job, whole, len(tweets)) for job in with_encoder(options.run, model.manifest["encoder"]["name"])]
        for job, path, count in jobs:
            if not options.only or job.title.split()[0] in options.only:
                show(job.title, *job.seconds(small), f"{count:,}", *job.seconds(path))
        if options.only:
            return
        show("export", *Job("export", before=(options.run,)).seconds(), "", "", "")
        reading = [timed(partial(indotweet.read, path)) for path in (small, large)]
        show("indotweet.read", "", reading[0], f"{len(many):,}", "", reading[1])
    show("indotweet.load", "", timed(partial(indotweet.load, options.run)), "", "", "")
    texts = tweets["text"].astype(str).tolist()
    for method, rows in [(model.predict, len(texts)), (model.embed, len(texts)), (model.explain, 400)]:
        few, more = (timed(partial(method, part)) for part in (texts[:SMALL], texts[:rows]))
        show(f"model.{method.__name__}", "", few, f"{min(rows, len(texts)):,}", "", more)


if __name__ == "__main__":
    main()
