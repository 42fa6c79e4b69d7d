"""Time the reader against pandas.read_csv, and `indotweet prepare` at two sizes.

    python benchmarks/corpus.py TWEETS.csv [MORE.csv ...]

The rows are made from the real tweets in those files: each joins the start of one tweet to the end of another, and a
tenth are retweets. Peak memory comes from `os.wait4`, so this runs on Linux and macOS.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd

import indotweet


def spliced(start: list[str], end: list[str]) -> str:
    """The first half of one tweet's words, and the second half of another's."""
    return " ".join(start[: len(start) // 2 + 1] + end[len(end) // 2 :])


def write_corpora(sources, sizes, folder):
    """For each size, a `text,label` file and a scraper's export of the same texts."""
    pool = [text.split(" ") for source in sources for text in indotweet.read(source).text]
    chance = random.Random(0)
    texts = []
    for number in range(max(sizes)):
        if number % 10 == 9:
            texts.append(f"RT @akun{number}: {chance.choice(texts)}")
        else:
            texts.append(spliced(chance.choice(pool), chance.choice(pool)))
    ids = range(1_950_000_000_000_000_000, 1_950_000_000_000_000_000 + len(texts))
    times = pd.date_range("2025-01-01", periods=len(texts), freq="37s")
    export = pd.DataFrame(
        {
            "id_str": ids,
            "created_at": times.strftime("%a %b %d %H:%M:%S +0000 %Y"),
            "full_text": texts,
            "username": [f"akun{chance.randrange(50_000)}" for _ in texts],
            "tweet_url": [f"https://example.com/status/{number}" for number in ids],
        }
    )
    labelled = pd.DataFrame(
        {"text": texts, "label": [("negatif", "netral", "positif")[len(t[-30:].split()) % 3] for t in texts]}
    )
    for size in sizes:
        export.head(size).to_csv(folder / f"export{size}.csv", index=False)
        labelled.head(size).to_csv(folder / f"labelled{size}.csv", index=False)


def time_readers(path, repeats):
    """Seconds for each reader, in alternation, after a warm-up that checks that they agree."""
    ours, theirs = indotweet.read(path), pd.read_csv(path, keep_default_na=False)
    written = theirs.filter(["text", "full_text"]).iloc[:, 0]
    assert (ours.text.eq(written) | written.str.startswith("RT @")).all()  # A cut retweet may have been made whole.
    del ours, theirs
    seconds = {indotweet.read: [], pd.read_csv: []}
    for _ in range(repeats):
        for reader, taken in seconds.items():
            start = time.perf_counter()
            reader(path)
            taken.append(time.perf_counter() - start)
    return list(seconds.values())


def time_prepare(path):
    """The whole command's seconds, processor seconds and peak GiB, and the rows that it kept."""
    out = path.with_name(f"prepared-{path.name}")
    start = time.perf_counter()
    command = [sys.executable, "-m", "indotweet", "prepare", path, "--out", out]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("prepare failed")
    peak = usage.ru_maxrss / 2 ** (30 if sys.platform == "darwin" else 20)
    return seconds, usage.ru_utime + usage.ru_stime, peak, len(pd.read_csv(out, usecols=["source_row"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+", help="files of real tweets")
    parser.add_argument("--rows", type=int, default=500_000)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    sizes = [arguments.rows // 10, arguments.rows]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # A child starts with its parent's peak memory, so the parent stays small until prepare has been measured.
        with ProcessPoolExecutor(1) as worker:
            worker.submit(write_corpora, arguments.sources, sizes, folder).result()
        print("| prepare, rows | Kept | Seconds | Processor seconds | Seconds per 100,000 | Peak GiB |")
        print("|---|---|---|---|---|---|")
        for size in sizes:
            seconds, processor, peak, kept = time_prepare(folder / f"export{size}.csv")
            print(
                f"| {size:,} | {kept:,} | {seconds:.1f} | {processor:.1f} | {seconds / size * 1e5:.1f} | {peak:.2f} |"
            )
        print(f"\n| Reading {arguments.rows:,} rows | indotweet.read, s | pandas.read_csv, s | Ratio (range) |")
        print("|---|---|---|---|")
        for name, title in {"labelled": "Text and label", "export": "A scraper's export, dates parsed"}.items():
            ours, theirs = time_readers(folder / f"{name}{arguments.rows}.csv", arguments.repeats)
            ratios = [one / other for one, other in zip(ours, theirs, strict=True)]
            print(
                f"| {title} | {statistics.median(ours):.2f} | {statistics.median(theirs):.2f} "
                f"| {statistics.median(ratios):.1f}x ({min(ratios):.1f}-{max(ratios):.1f}) |"
            )


if __name__ == "__main__":
    main()
