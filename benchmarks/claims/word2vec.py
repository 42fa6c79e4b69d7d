"""indotweet's skip-gram beside gensim's, with everything around it the same: scores and CPU time.

    python benchmarks/claims/word2vec.py classify tweets.csv
    python benchmarks/claims/word2vec.py keywords ppkm.csv=darurat vaccine.csv=dosis school_meals.csv=keracunan
    python benchmarks/claims/word2vec.py speed reviews.csv --language en

gensim needs Python 3.13: put `uv run --python 3.13 --with gensim` in front.

`classify` cross-validates pairings, with another seed in each fold. `bwf` gets three of the 500 commonest terms as
keywords, drawn several times. `keywords` and `themes` mix samples of files on different subjects, each given with a
keyword, and are scored against the file that each tweet came from.
"""

import argparse
import time
from collections import defaultdict
from itertools import product

import numpy as np
import pandas as pd
from gensim.models import Word2Vec as Gensim
from sklearn.metrics import f1_score

import indotweet
from indotweet.config import resolve
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.splits import folds
from indotweet.estimators import build
from indotweet.estimators.papers import word2vec
from indotweet.estimators.papers.skip_gram import RATE, skip_gram

KEYWORD_DRAWS = 6
SECONDS: dict[str, float] = defaultdict(float)


def gensim(ids, starts, terms, dimensions, window, epochs, seed):
    names = np.array(list(map(str, range(terms))), dtype=object)
    texts = [text.tolist() for text in np.split(names[ids], starts[1:-1])]
    options = {"vector_size": dimensions, "window": window, "epochs": epochs, "seed": seed, "alpha": RATE}
    # With more workers, a seed does not repeat.
    return Gensim(texts, sg=1, min_count=1, workers=1, **options).wv[names.tolist()]


def each_trainer():
    """Put each trainer in place in turn. It is timed, and the same input is trained on only once."""
    for name, train in {"gensim": gensim, "indotweet": skip_gram}.items():
        known = {}

        def timed(ids, *rest, name=name, train=train, known=known):
            if (key := (ids.tobytes(), *rest[1:])) not in known:
                start = time.process_time()
                known[key] = train(ids, *rest)
                SECONDS[name] += time.process_time() - start
            return known[key]

        word2vec.skip_gram = timed
        yield name


def show(rows: list[tuple[str, str, float]]) -> None:
    """Mean scores in points, and the standard error of the difference over folds or seeds."""
    table = pd.DataFrame(rows, columns=["measure", "trainer", "score"])
    table["trial"] = table.groupby(["measure", "trainer"]).cumcount()
    scores = 100 * table.pivot(index=["measure", "trial"], columns="trainer", values="score")
    error = (scores["indotweet"] - scores["gensim"]).groupby("measure").sem()
    print(scores.groupby("measure").mean().assign(error=error).round(1).to_string())
    print(f"CPU seconds of training: {pd.Series(SECONDS).round(1).to_dict()}")


def classify(options: argparse.Namespace) -> None:
    tweets = indotweet.read(options.files[0]).dropna(subset="label")
    labels, rows = tweets["label"].to_numpy(object), []
    settings = resolve(language=options.language)
    bag = build("bow:lr", settings).features
    words = bag.prepare(tweets["text"])
    common = [term for term in bag.fit(words).terms[:500] if bag.prepare([term]).texts == [[term]]]
    splits = folds(labels, duplicate_groups(tweets["text"]), options.repeats, 0)
    for trainer in each_trainer():
        for (seed, (train, test)), name in product(enumerate(splits), options.models):
            random, scores = np.random.default_rng(seed), []
            for _ in range(KEYWORD_DRAWS if name.startswith("bwf") else 1):
                model = build(name, settings.but(seed=seed, keywords=random.choice(common, 3, replace=False).tolist()))
                model.fit_features(model.features.fit_transform(words[train]), None, labels[train], None)
                predicted = model.proba_from_features(model.features.transform(words[test]), None).argmax(axis=1)
                scores.append(f1_score(labels[test], model.classes_[predicted], average="macro"))
            rows.append((name, trainer, np.mean(scores)))
    show(rows)


def subjects(options: argparse.Namespace) -> None:
    files = dict(item.split("=") for item in options.files)
    texts = {word: indotweet.read(path)["text"].sample(options.rows, random_state=0) for path, word in files.items()}
    tweets = pd.concat(texts, names=["subject"]).reset_index(level=0).reset_index(drop=True)
    rows, subject = [], tweets["subject"]
    for trainer in each_trainer():
        for seed in range(0, 10 * options.repeats, 10):  # keywords also uses the next few seeds.
            if options.job == "themes":
                theme = indotweet.themes(tweets["text"], seed=seed)["assignments"]["theme"]
                rows.append(("purity", trainer, pd.crosstab(theme, subject).max(axis=1).sum() / len(tweets)))
            else:
                kept = indotweet.keywords(tweets["text"], keywords=list(files.values()), seed=seed)["rows"]
                right = kept["keyword"].to_numpy() == subject.to_numpy()[kept["row"] - 1]
                rows += [("precision", trainer, right.mean()), ("recall", trainer, right.sum() / len(tweets))]
    show(rows)


def speed(options: argparse.Namespace) -> None:
    features = build("word2vec:lr", resolve(language=options.language)).features
    words = features.prepare(indotweet.read(options.files[0])["text"])
    for size in (100, 1000, len(words)):
        SECONDS.clear()
        for _ in each_trainer():
            features.fit(words[np.arange(min(size, len(words)))])
        print(f"{size:,} texts, {len(features.terms):,} terms: {pd.Series(SECONDS).round(2).to_dict()}")


JOBS = {"classify": classify, "keywords": subjects, "themes": subjects, "speed": speed}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--language", default="id")
    parser.add_argument("--models", nargs="+", default=["word2vec:lr", "word2vec:gnb", "word2vec:mnb", "bwf:mnb"])
    parser.add_argument("--repeats", type=int, default=5, help="folds, or seeds")
    parser.add_argument("--rows", type=int, default=1000, help="of each file, for keywords and themes")
    arguments = parser.parse_args()
    JOBS[arguments.job](arguments)
