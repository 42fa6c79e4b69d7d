"""How often the report's 95% ranges hold the truth, and how wide they are, on corpora whose every row has a label.

python benchmarks/claims/shares.py own.csv other.csv --draws 500 --rows 300

A `tfidf:lr` model learns half of the first file. Each draw takes `--rows` rows at random as the checked ones, and its
ranges are compared with the shares of all the labels. The files need the same classes. They need no dates: each
tenth of a file, in its own order, stands for a period. The topics are the rows that hold each of six common words.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from sklearn.base import clone

import indotweet
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.label_sheets.drawing import worth_learning
from indotweet.estimators.catalogue import build
from indotweet.estimators.tfidf import Counts
from indotweet.statistics.checked_shares import Checked, Shares, wilson
from indotweet.statistics.cross_fitting import Learner, cross_fit


def parts_of(texts: pd.Series) -> dict[str, list[np.ndarray]]:
    words = texts.str.lower().str.findall(r"\b[a-z]{5,}\b").map(set)
    counts = Counter(word for row in words for word in sorted(row))
    topics = [word for word, count in counts.most_common() if count < len(texts) / 2 and word != "https"][:6]
    return {
        "whole": [np.arange(len(texts))],
        "period": np.array_split(np.arange(len(texts)), 10),
        "topic": [np.flatnonzero([word in row for row in words]) for word in topics],
    }


def quick_learner(texts: pd.Series, classes: int) -> Learner:
    """The report's `tfidf:lr`, with the corpus's terms counted once for all the draws."""
    pairing = build("tfidf:lr")
    blocks = pairing.features.prepare(texts.tolist()).blocks
    usable = [matrix.getnnz(axis=0) >= pairing.features.min_df for matrix, _ in blocks]
    counts = Counts([(matrix[:, kept], terms[kept]) for (matrix, terms), kept in zip(blocks, usable, strict=True)])

    def learn(rows: np.ndarray, truth: np.ndarray, asked: np.ndarray) -> np.ndarray:
        features = clone(pairing.features)
        fitted = clone(pairing).fit_features(features.fit_transform(counts[rows]), None, truth, None)
        probabilities = np.zeros((len(asked), classes))
        probabilities[:, fitted.classes_] = fitted.proba_from_features(features.transform(counts[asked]), None)
        return probabilities

    return learn


def outcomes(
    tweets: pd.DataFrame, labels: list[str], predict: Callable | None, draws: int, size: int
) -> Iterator[dict]:
    """For each draw, part and class with a range: whether it held, and its width. No `predict` learns the draw."""
    truth, parts = pd.Index(labels).get_indexer(tweets["label"]), parts_of(tweets["text"])
    if predict:
        probabilities = predict(tweets["text"].tolist())
    else:
        learn, copies = quick_learner(tweets["text"], len(labels)), duplicate_groups(tweets["text"])

    def shares_of(rows: np.ndarray) -> np.ndarray:
        return np.bincount(truth[rows], minlength=len(labels)) / len(rows)

    for draw in range(draws):
        rows = np.random.default_rng(draw).choice(len(tweets), size, replace=False)
        if not predict:
            probabilities = cross_fit(rows, truth[rows], copies, len(labels), learn, seed=42)
        shares = Shares(labels, probabilities, Checked(rows, truth[rows], probabilities[rows]))
        results = [(kind, shares.table(part), shares_of(part)) for kind in parts for part in parts[kind]]
        early, late = (np.concatenate(parts["period"][start : start + 2]) for start in (0, 8))
        results.append(("difference", shares.difference(early, late), shares_of(early) - shares_of(late)))
        alone = np.ptp(wilson(shares_of(rows), size / (1 - size / len(tweets))), axis=0)
        for kind, table, true in results:
            for label, low, high, share, width in zip(labels, table["low"], table["high"], true, alone, strict=True):
                if not np.isnan(low):
                    yield {"kind": kind, "label": label, "held": low <= share <= high, "width": (high - low) / width}


def with_a_rare_class(tweets: pd.DataFrame, share: float) -> pd.DataFrame:
    rare = tweets["label"].eq(tweets["label"].value_counts().idxmin())
    kept = tweets[rare].sample(round(share / (1 - share) * (~rare).sum()), random_state=0)
    return pd.concat([tweets[~rare], kept]).sort_index()


def rare_rows_found(tweets: pd.DataFrame, size: int) -> np.ndarray:
    """The rarest class's rows in 200 random ones, and in a training sheet of 200, as means of 20 draws."""
    truth, labels = pd.factorize(tweets["label"], sort=True)
    learn, rare, found = quick_learner(tweets["text"], len(labels)), truth == np.bincount(truth).argmin(), []
    for draw in range(20):
        first, pool = np.split(np.random.default_rng(draw).permutation(len(truth)), [size])
        picked = pool[worth_learning(learn(first, truth[first], pool), 200)]
        found.append((rare[pool[:200]].sum(), rare[picked].sum()))
    return np.mean(found, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("own", help="a labelled file, half of which trains the model")
    parser.add_argument("others", nargs="+", help="labelled files on other subjects")
    parser.add_argument("--draws", type=int, default=500)
    parser.add_argument("--rows", type=int, default=300)
    parser.add_argument("--models", nargs="+", choices=["earlier", "checked"], default=["earlier", "checked"])
    arguments = parser.parse_args()

    own, *others = (indotweet.read(name)[["text", "label"]].dropna() for name in [arguments.own, *arguments.others])
    groups = duplicate_groups(own["text"])
    learned = (np.random.default_rng(0).random(groups.max() + 1) < 0.5)[groups]
    model = build("tfidf:lr").fit(own["text"][learned].tolist(), own["label"][learned].to_numpy(str))
    corpora = {"own subject": own[~learned], "own subject, a rare class": with_a_rare_class(own[~learned], 0.007)}
    corpora |= dict(zip(arguments.others, others, strict=True))
    by_chance, by_model = rare_rows_found(with_a_rare_class(own, 0.02), arguments.rows)
    print(f"A class of 2% has {by_chance:.1f} of 200 random rows, and {by_model:.1f} of a training sheet's 200.")
    for kind in arguments.models:
        for name, tweets in corpora.items():
            predict = model.predict_proba if kind == "earlier" else None
            table = pd.DataFrame(outcomes(tweets, model.classes_.tolist(), predict, arguments.draws, arguments.rows))
            held = table.pivot_table("held", "kind", "label", sort=False, margins=True).drop("All")
            held.loc["width"] = (
                table[table["kind"] == "whole"].pivot_table("width", "kind", "label", margins=True).iloc[0]
            )
            source = "other rows" if predict else "the checked rows"
            print(f"\n{name} ({len(tweets):,} rows), model trained on {source}\n{held.round(3)}", flush=True)


if __name__ == "__main__":
    main()
