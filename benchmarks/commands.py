"""The wall time of every command, and of its Python function once the libraries are loaded.

    python benchmarks/commands.py rated.csv --run runs/mine --raters rater_a rater_b --keyword pertamax

The file needs a text column and two raters' labels. The task is to tell the first rater's commonest label from the
rest, under two of the run's names.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import indotweet
from indotweet.neural import training  # noqa: F401 (loads torch and Transformers before any call is timed)


def jobs(file: Path, options: argparse.Namespace) -> dict[str, tuple[list, str | None, dict]]:
    """For each job: its arguments, the suffix of its output, and its settings."""
    model = indotweet.load(options.run)
    run, encoder = options.run, {"model": model.manifest["encoder"]["name"]}
    return {
        "inspect": ([file], None, {}),
        "prepare": ([file], ".csv", {}),
        "agree": ([file], ".csv", {"raters": options.raters}),
        "keywords": ([file], "", {"keywords": options.keyword}),
        "themes": ([file], "", {}),
        "train --baseline tfidf:lr": ([file], "", {"baseline": "tfidf:lr"}),
        "train --epochs 1": ([file], "", {"epochs": 1, **encoder}),
        "evaluate": ([run, file], "", {}),
        "predict": ([run, file], ".csv", {}),
        "predict --fast": ([run, file], ".csv", {"fast": True}),
        "embed": ([file], ".npz", encoder),
        "explain --fast --sample 400": ([run, file], "", {"fast": True, "sample": 400}),
        "report --sample 400": ([run, file], ".html", {"sample": 400}),
        "compare --models tfidf:lr,bert:svc --folds 5": (
            [file],
            "",
            {"models": "tfidf:lr,bert:svc", "folds": 5, **encoder},
        ),
        "export": ([run], "", {}),
    }


def seconds(command: str, arguments: list, suffix: str | None, settings: dict) -> list[float]:
    taken = []
    for through_python in (False, True):
        with TemporaryDirectory() as folder:
            out = {} if suffix is None else {"out": str(Path(folder, f"out{suffix}"))}
            flags = [
                *(f"--set={key}={value}" for key, value in settings.items()),
                *(f"--out={x}" for x in out.values()),
            ]
            start = time.perf_counter()
            if through_python:
                getattr(indotweet, command)(*arguments, **out, **settings)
            else:
                line = [sys.executable, "-m", "indotweet", command, *arguments, *flags]
                subprocess.run(line, check=True, stdout=subprocess.DEVNULL)
            taken.append(time.perf_counter() - start)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--run", required=True)
    parser.add_argument("--raters", nargs=2, required=True)
    parser.add_argument("--keyword", required=True)
    parser.add_argument("--rows", type=int, nargs="+", default=[100, 3000])
    parser.add_argument("--commands", nargs="+", help="time only these")
    options = parser.parse_args()
    tweets = pd.read_csv(options.file).sample(frac=1, random_state=0)
    first, second = indotweet.load(options.run).labels[:2]
    rated = tweets[options.raters[0]]
    tweets["label"] = rated.eq(rated.mode()[0]).map({True: first, False: second})
    print("| Job | " + " | ".join(f"{rows:,} rows: command | Python" for rows in options.rows) + " |")
    print("|---|" + "--:|--:|" * len(options.rows))
    with TemporaryDirectory() as folder:
        plans = []
        for rows in options.rows:
            tweets[:rows].to_csv(file := Path(folder, f"{rows}.csv"), index=False)
            plans.append(jobs(file, options))
        for name in plans[0]:
            if options.commands and name.split()[0] not in options.commands:
                continue
            sizes = plans[:1] if name == "export" else plans  # It reads no file.
            taken = [x for plan in sizes for x in seconds(name.split()[0], *plan[name])]
            print(f"| `{name}` | " + " | ".join(f"{x:.1f}" for x in taken) + " |", flush=True)


if __name__ == "__main__":
    main()
