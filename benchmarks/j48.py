"""J48 beside Weka's, on the same ARFF folds: accuracy, tree size and time.

    python benchmarks/j48.py tweets.csv
    python benchmarks/j48.py reviews.csv --language en

Weka runs as a program (Debian's `weka` package). Its time is the one it reports for building the tree, so neither side
is charged for starting up or reading the file.
"""

import argparse
import re
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from indotweet.config import resolve
from indotweet.data.arff import read_arff, write_arff
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.splits import folds
from indotweet.estimators.catalogue import FEATURES
from indotweet.estimators.papers.keyword_j48.j48 import J48


def ours(train: Path, test: Path) -> tuple[float, int, float]:
    (X, y), (X_test, y_test) = (
        (sparse.csr_array(table.iloc[:, :-1].to_numpy()), table.iloc[:, -1]) for table in map(read_arff, (train, test))
    )
    start = time.perf_counter()
    tree = J48().fit(X, y)
    seconds = time.perf_counter() - start
    return 100 * tree.score(X_test, y_test), len(tree.feature_), seconds


def weka(train: Path, test: Path, jar: str) -> tuple[float, int, float]:
    command = ["java", "-Xss64m", "-cp", jar, "weka.classifiers.trees.J48", "-t", str(train), "-T", str(test)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    accuracy = re.findall(r"Correctly Classified Instances\s+\d+\s+([\d.]+)", output)[-1]
    nodes = re.findall(r"Size of the tree\s*:\s*(\d+)", output)[0]
    return float(accuracy), int(nodes), float(re.findall(r"build model: ([\d.]+)", output)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", help="labelled texts")
    parser.add_argument("--language", default="id")
    parser.add_argument("--rows", type=int, default=3000, help="a random sample of this many rows")
    parser.add_argument("--terms", type=int, default=1000, help="the commonest stems, as counts")
    parser.add_argument("--folds", type=int, default=3)
    parser.add_argument("--jar", default="/usr/share/java/weka.jar")
    options = parser.parse_args()

    settings = resolve(language=options.language)
    corpus = read_corpus(options.file, settings, labels="required").labelled()
    corpus = corpus.take(np.random.default_rng(0).permutation(len(corpus))[: options.rows])
    features, labels = FEATURES["bow"].make(settings), corpus.label.to_numpy()
    words, rows = features.prepare(corpus.text), []
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "train.arff"), Path(folder, "test.arff")
        for split in folds(labels, duplicate_groups(corpus.text), options.folds, 0):
            names = features.fit(words[split[0]]).terms[: options.terms]
            for path, part in zip(paths, split, strict=True):
                # Dense rows: Weka's J48 is several times slower on sparse ones.
                write_arff(path, features.transform(words[part])[:, : len(names)].toarray(), names, labels[part])
            rows += [("indotweet", *ours(*paths)), ("Weka", *weka(*paths, options.jar))]

    results = pd.DataFrame(rows, columns=["tool", "accuracy", "nodes", "seconds"])
    print(f"{Path(options.file).name}: {len(corpus)} rows, {len(names)} terms, {options.folds} folds\n")
    print("| J48 | Accuracy, % | Nodes | Seconds a fold | Range |\n|---|---|---|---|---|")
    for tool, own in results.groupby("tool", sort=False):
        spread = f"{own.seconds.min():.2f} to {own.seconds.max():.2f}"
        print(f"| {tool} | {own.accuracy.mean():.2f} | {own.nodes.mean():.0f} | {own.seconds.mean():.2f} | {spread} |")
    seconds = results.groupby("tool").seconds.sum()
    print(f"\nWeka takes {seconds['Weka'] / seconds['indotweet']:.1f} times as long.")


if __name__ == "__main__":
    main()
