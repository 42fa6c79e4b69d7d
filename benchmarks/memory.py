"""Peak memory and wall time of whole commands, on corpora of distinct texts (Linux).

    python benchmarks/memory.py tweets.csv --run runs/mine --rows 20000 200000

Each text joins the halves of two of the file's tweets. `--distinct N` repeats N of them to fill the rows instead.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

COMMANDS = {
    "predict": "predict {run} {file} --out {out}.csv",
    "predict-fast": "predict {run} {file} --out {out}.csv --fast",
    "embed": "embed {file} --model {run} --out {out}.npz",
    "explain": "explain {run} {file} --out {out}",
    "explain-fast": "explain {run} {file} --out {out} --fast",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", help="a CSV file with a text column")
    parser.add_argument("--run", required=True)
    parser.add_argument("--rows", type=int, nargs="+", default=[20000, 200000])
    parser.add_argument("--distinct", type=int)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=["predict", "embed", "explain"])
    options = parser.parse_args()
    tweets = pd.read_csv(options.file)["text"].str.split().tolist()
    print("| Command | Rows | Peak MiB | Seconds |\n|---|---|---|---|")
    for name in options.commands:
        for rows in options.rows:
            pairs = np.resize(np.random.default_rng(0).choice(len(tweets), (options.distinct or rows, 2)), (rows, 2))
            halves = ((tweets[a], tweets[b]) for a, b in pairs)
            texts = [" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) for a, b in halves]
            with TemporaryDirectory() as folder:
                places = {"run": options.run, "file": Path(folder, "in.csv"), "out": Path(folder, "out")}
                pd.DataFrame({"text": texts}).to_csv(places["file"], index=False)
                arguments, start = [word.format(**places) for word in COMMANDS[name].split()], time.perf_counter()
                process = subprocess.Popen([sys.executable, "-m", "indotweet", *arguments], stdout=subprocess.DEVNULL)
                _, status, usage = os.wait4(process.pid, 0)
                if status:
                    sys.exit(f"{name} failed.")
                print(
                    f"| {name} | {rows:,} | {usage.ru_maxrss // 1024:,} | {time.perf_counter() - start:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
