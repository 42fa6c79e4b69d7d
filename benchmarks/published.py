"""IndoBERTweet's published sentiment scores, beside those of the same recipe in indotweet. It wants a GPU.

    python benchmarks/published.py --indolem FOLDER --smsa FOLDER

The IndoLEM folder holds train0.csv, dev0.csv and test0.csv, and so on to fold 4. The SmSA folder holds a train, a valid
and a test file. The published scores are from Koto, Lau and Baldwin (2021).
"""

import argparse
from pathlib import Path
from statistics import mean

import indotweet
from indotweet.config import parse_assignments

RECIPE = Path(__file__).parents[1] / "configs" / "gpu.yaml"


def test_scores(folder: Path, patterns: list[str], options: dict) -> dict:
    files = [[path for path in sorted(folder.glob(name)) if "masked" not in path.name] for name in patterns]
    if not all(files):
        raise SystemExit(f"{folder} should hold files named {', '.join(patterns)}.")
    train, valid, test = (found[0] for found in files)
    return indotweet.train(train, valid=valid, test=test, config=RECIPE, **options).metrics["test"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--indolem", type=Path, required=True)
    parser.add_argument("--smsa", type=Path, required=True)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="any setting, such as model")
    arguments = parser.parse_args()
    options, positives = {"device": "auto", **parse_assignments(arguments.set)}, []
    for fold in range(5):
        names = [f"{split}{fold}.csv" for split in ("train", "dev", "test")]
        classes = test_scores(arguments.indolem, names, options)["per_class"]
        positives.append(classes["positive" if "positive" in classes else "1"]["f1"])
    smsa = test_scores(arguments.smsa, ["train*", "valid*", "test*"], options)["f1_macro"]
    print("| Task | Here | Published |\n|---|---|---|")
    print(f"| IndoLEM, F1 of the positive class, mean of 5 folds | {100 * mean(positives):.1f} | 86.6 |")
    print(f"| SmSA, macro F1 | {100 * smsa:.1f} | 92.7 |")


if __name__ == "__main__":
    main()
