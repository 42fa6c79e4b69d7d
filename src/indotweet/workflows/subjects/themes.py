"""The subjects in an unlabelled corpus: X-means clusters, each with its terms, HotSpot rules and example tweets."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml
from scipy.special import xlogy

from indotweet.config import Settings, resolve
from indotweet.data.arff import write_arff
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import duplicate_groups
from indotweet.data.output.claims import Job, claim_folder
from indotweet.data.output.tables import write_table
from indotweet.errors import UserError
from indotweet.estimators.papers.bag_of_words import BagOfWords, Words
from indotweet.estimators.papers.xmeans_hotspot.hotspot import hotspot_rules
from indotweet.estimators.papers.xmeans_hotspot.subject_vectors import reduced, subject_vectors
from indotweet.estimators.papers.xmeans_hotspot.xmeans import XMeans
from indotweet.progress import note
from indotweet.workflows.subjects.words import example, subject_word2vec, subject_words

_FEWEST_TEXTS = 20
_TERMS, _KEYWORDS = 10, 25
_MEASURES = ["support", "confidence", "lift", "leverage", "conviction"]
_FILES = "themes.csv, rules.csv, assignments.csv, topics.yaml and themes.arff"


def themes(source: Any, out: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """Cluster `source` by subject. Gives the tables `themes`, `rules` and `assignments`, and the report's `topics`.

    Copies and near copies count once in finding and describing a theme, and in full in its number of rows.
    """
    settings = resolve(**options)
    with claim_folder(out, settings, Job("themes", [source], ["themes.csv", "rules.csv", "assignments.csv"])) as claim:
        corpus = read_corpus(source, settings, labels="ignore")
        subject = subject_words(corpus.text, settings)
        _, first, original = np.unique(duplicate_groups(corpus.text), return_index=True, return_inverse=True)
        _check_enough(len(first), "distinct tweets", settings)
        bag = BagOfWords(min_df=int(np.clip(len(first) // 1000, 2, 5)))
        counts = bag.fit_transform(subject.words[first])
        usable = counts.getnnz(axis=1) > 0
        _check_enough(usable.sum(), "distinct tweets that share a word with others", settings)
        counts, texts = counts[usable], corpus.text.iloc[first[usable]].tolist()
        vectors = _vectors(texts, subject.words[first[usable]], counts, bag, settings)
        clusters = _cluster(vectors, counts, settings)

        of_first = np.full(len(first), -1)
        of_first[usable] = clusters
        by_size = pd.Series(of_first[original]).loc[lambda found: found >= 0].value_counts()
        numbers = {cluster: number for number, cluster in enumerate(by_size.index, start=1)}
        theme_of = pd.Series(of_first[original]).map(numbers).astype("Int64")
        present, terms = counts.sign(), np.array(list(map(subject.spelled, bag.terms)), dtype=object)
        # A common word is spread over many themes, but it is a keyword of the one that uses it most.
        uses = [present[clusters == cluster].getnnz(axis=0) for cluster in numbers]
        home = np.array(list(numbers))[np.argmax(uses, axis=0)]
        summaries, rules, topics = [], [], {}
        for cluster, number in numbers.items():
            members, rows = clusters == cluster, int(by_size[cluster])
            top = _telling_terms(present, members)
            keywords = terms[_keywords(present, members, home == cluster)].tolist()
            name = f"{number}. {', '.join(keywords[:3])}"
            topics[name] = keywords
            rules += [{"theme": number, **rule} for rule in _rules(present, members, terms, settings)]
            summary = {"theme": number, "rows": rows, "terms": ", ".join(terms[top]), "name": name}
            typical = _typical(vectors, present, members, top)[: settings.examples]
            examples = {f"example_{n}": example(texts[row], settings) for n, row in enumerate(typical, start=1)}
            summaries.append(summary | {"share": round(rows / len(corpus), 4)} | examples)
        tables = {
            "themes": pd.DataFrame(summaries),
            "rules": pd.DataFrame(rules, columns=["theme", "rule", "tweets", *_MEASURES]),
            "assignments": pd.DataFrame({"row": corpus.row, "theme": theme_of}),
        }
        if out is not None:
            for name, table in tables.items():
                write_table(table, claim.results / f"{name}.csv")
            document = yaml.safe_dump(topics, allow_unicode=True, sort_keys=False, default_flow_style=None, width=200)
            (claim.results / "topics.yaml").write_text(document, encoding="utf-8")
            write_arff(claim.results / "themes.arff", counts, terms.tolist(), [numbers[each] for each in clusters])
    return tables | {"topics": topics, "at_limit": len(numbers) == settings.max_themes, "out": out}


def describe(result: dict[str, Any]) -> str:
    lines, rules = [], result["rules"]
    rules = rules.iloc[np.argsort(-rules["leverage"] * rules["confidence"] ** 2, kind="stable")]  # Broad and yet sure.
    for _, theme in result["themes"].iterrows():
        lines += [f"Theme {theme['name']}: {theme['rows']:,} rows ({theme['share']:.1%})", f"  Terms: {theme['terms']}"]
        lines += [
            f"  Rule:  {rule.confidence:.0%} of the {rule.tweets:,} tweets with [{rule.rule}] are in this theme"
            for rule in rules[rules["theme"] == theme["theme"]].head(2).itertuples()
        ]
        lines += [*(f"  > {text}" for text in theme.filter(like="example_").dropna()), ""]
    assigned = result["assignments"]["theme"]
    lines.append(f"{len(result['themes'])} themes in {len(assigned):,} rows.")
    if left := assigned.isna().sum():
        lines.append(f"{left:,} rows have no theme: they hold only stop words, insults, emoji, links or rare words.")
    if result["at_limit"]:
        lines.append("That is the limit: raise --max-themes for finer themes, or lower it for broader ones.")
    if result["out"]:
        lines.append(f"Wrote {_FILES} in {result['out']}. To use these themes in a report: --topics {result['out']}")
    return "\n".join(lines)


def _check_enough(found: int, what: str, settings: Settings) -> None:
    if found < (needed := max(_FEWEST_TEXTS, 2 * settings.min_themes)):
        raise UserError(f"Themes need at least {needed} {what}, but found {found}. Add rows, or check --text.")


def _vectors(texts: list[str], words: Words, counts: Any, bag: BagOfWords, settings: Settings) -> np.ndarray:
    if settings.theme_vectors == "encoder":
        from indotweet.neural.inference.embedder import Embedder

        return reduced(Embedder(settings).embed(texts), settings.seed)
    if settings.theme_vectors == "tfidf":
        return subject_vectors(counts, settings.seed)
    return subject_vectors(counts, settings.seed, subject_word2vec(settings, bag.min_df).fit(words).vectors_)


def _cluster(vectors: np.ndarray, counts: Any, settings: Settings) -> np.ndarray:
    # Tweets of one word pile up on single points, and each pile would become a theme. They join the nearest instead.
    full = counts.getnnz(axis=1) > 1
    training = vectors[full] if full.mean() > 0.5 else vectors
    smallest = max(min(30, len(training) // 5), len(training) // (5 * settings.max_themes))
    xmeans = XMeans(settings.min_themes, settings.max_themes, smallest, random_state=settings.seed).fit(training)
    if len(xmeans.cluster_centers_) < settings.min_themes:
        note(f"The tweets differ too little for {settings.min_themes} themes.")
    return xmeans.predict(vectors)


def _telling_terms(present: Any, members: np.ndarray, most: int = _TERMS) -> np.ndarray:
    """The terms both common in a theme and rarer elsewhere, best first."""
    inside, overall = present[members].getnnz(axis=0), present.getnnz(axis=0)
    scores = xlogy(inside, inside / overall / members.mean())
    top = np.lexsort((-inside, -scores.round(9), inside == 0))[:most]
    return top[: max(1, ((scores[top] >= 0) & (inside[top] > 0)).sum())]


def _keywords(present: Any, members: np.ndarray, homes: np.ndarray) -> np.ndarray:
    """The telling terms that are at home in a theme. A report finds the theme by them, and they give it its name."""
    telling = _telling_terms(present, members, _KEYWORDS)
    return telling[homes[telling]] if homes[telling].any() else telling[:1]


def _rules(present: Any, members: np.ndarray, terms: np.ndarray, settings: Settings) -> list[dict[str, Any]]:
    # A tweet lacks nearly every word, so a rule about what is absent would tell a reader nothing.
    found = hotspot_rules(present, members, settings.rule_support, first_branches=6, absence=False, min_hits=2)
    return [
        {"rule": rule.written(terms), "tweets": rule.covered} | {m: round(getattr(rule, m), 4) for m in _MEASURES}
        for rule in found
    ]


def _typical(vectors: np.ndarray, present: Any, members: np.ndarray, top: np.ndarray) -> np.ndarray:
    """A theme's rows, best example first: near its centre, with some of its terms, and long enough to say something."""
    rows = np.flatnonzero(members)
    telling = (present[rows][:, top].getnnz(axis=1) >= 2) & (present[rows].getnnz(axis=1) >= 5)
    return rows[np.lexsort((-(vectors[rows] @ vectors[rows].mean(axis=0)), ~telling))]
