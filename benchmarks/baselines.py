"""Time the 14 baselines in `indotweet compare` against a plain script with the same settings, folds and scores.

python benchmarks/baselines.py tweets.csv --model ENCODER --rows 1800 --folds 5

Each is timed as a whole command, start-up included. The peers are in baselines_peer.py. They are handed the folds,
and compute no statistics, probabilities or report, all of which the product's time includes.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

import indotweet


def timed(*command: object) -> float:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *map(str, command)], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tweets", help="a labelled file")
    parser.add_argument("--model", required=True, help="the encoder")
    parser.add_argument("--rows", type=int, default=1800)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--peers", nargs="+", choices=["stock", "tuned"], default=["stock", "tuned"])
    arguments = parser.parse_args()

    tweets = indotweet.read(arguments.tweets)[["text", "label"]].dropna()
    tweets = tweets.sample(min(arguments.rows, len(tweets)), random_state=0)
    seconds: dict[str, list[float]] = {name: [] for name in ["indotweet", *arguments.peers]}
    scores = {}
    with TemporaryDirectory() as folder:
        rows, out = Path(folder, "rows.parquet"), Path(folder, "compare")
        tweets.to_parquet(rows, index=False)
        # Warm the disk cache, so that the first command does not pay for all of them.
        timed("-c", "import sys, transformers; transformers.AutoModel.from_pretrained(sys.argv[1])", arguments.model)
        for _ in range(arguments.rounds):
            options = ["--models", "baselines", "--folds", arguments.folds, "--model", arguments.model, "--overwrite"]
            seconds["indotweet"].append(timed("-m", "indotweet", "compare", rows, "--out", out, *options))
            scores["indotweet"] = pd.read_csv(out / "summary.csv", index_col="model")["f1_macro_mean"].drop("majority")
            for peer in arguments.peers:
                script, result = Path(__file__).with_name("baselines_peer.py"), Path(folder, f"{peer}.csv")
                seconds[peer].append(timed(script, peer, rows, out / "predictions.csv", arguments.model, result))
                scores[peer] = pd.read_csv(result, index_col="model")["f1_macro"]

    print(f"14 baselines, {len(tweets):,} rows, {arguments.folds} folds, {arguments.model}\n")
    print("| | Seconds | Range | indotweet's share of the time | Mean macro F1 | Largest gap in a model's F1 |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, times in seconds.items():
        share, gap = median(seconds["indotweet"]) / median(times), (scores[name] - scores["indotweet"]).abs()
        print(
            f"| {name} | {median(times):.0f} | {min(times):.0f}-{max(times):.0f} | {share:.2f} "
            f"| {scores[name].mean():.4f} | {gap.max():.4f}{f' ({gap.idxmax()})' if gap.max() else ''} |"
        )


if __name__ == "__main__":
    main()
