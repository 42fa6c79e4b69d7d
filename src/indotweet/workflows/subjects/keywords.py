"""The terms near some keywords, and the tweets on that subject."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import copy_keys
from indotweet.data.output.claims import Job, claim_folder
from indotweet.data.output.tables import beside_input, write_table
from indotweet.estimators.catalogue import FEATURES
from indotweet.progress import note
from indotweet.workflows.subjects.words import example, subject_word2vec, subject_words

_NEAREST = 15
_FEW_TEXTS = 2_000
_PRINTED = 25


def keywords(source: Any, out: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """Learn word vectors from `source`, and keep the terms near `keywords` and the rows that hold one of them.

    Gives the tables `terms` and `rows`, which `out` gets as CSV files.
    """
    settings = resolve(**options)
    if settings.min_cosine is None and settings.nearest is None:
        settings = settings.but(nearest=_NEAREST)
    features = FEATURES["bwf"].make(settings)
    with claim_folder(out, settings, Job("keywords", [source], ["terms.csv", "rows.csv"])) as claim:
        corpus = read_corpus(source, settings, labels="ignore")
        wanted = features.keyword_terms()
        subject = subject_words(corpus.text, settings, keep=" ".join(wanted).split())
        distinct = np.flatnonzero(~pd.Series(copy_keys(corpus.text)).duplicated())
        # The vector of a rare word is mostly chance, and there are so many that some always land nearby.
        features.set_params(word2vec=subject_word2vec(settings), min_df=int(np.clip(len(distinct) // 1000, 3, 50)))
        features.set_params(runs=int(np.clip(100_000 // max(1, len(distinct)), 1, 4)))  # A large corpus needs only one.
        counts = features.fit(subject.words[distinct]).transform(subject.words).sign()
        if len(distinct) < _FEW_TEXTS:
            note(f"Word vectors from {len(distinct):,} tweets are rough. Read terms.csv before you trust rows.csv.")

        is_keyword = np.isin(features.terms, wanted)
        names_it = counts @ is_keyword > 0
        terms = pd.DataFrame(
            {
                "term": list(map(subject.spelled, features.terms)),
                "keyword": np.array(settings.keywords, dtype=object)[features.keyword_],
                "similarity": features.similarity_.round(4),
                "tweets": counts.getnnz(axis=0),
                "tweets_without_keyword": counts[~names_it].getnnz(axis=0),
            }
        )
        if is_keyword.all() and settings.min_cosine is not None:
            note(f"No other term has a cosine of {settings.min_cosine} or more. Lower --min-cosine, or drop it.")
        kept = np.flatnonzero(counts.getnnz(axis=1))
        # Terms are numbered from the most similar, so a row's first is its best.
        held = [counts.indices[counts.indptr[row] : counts.indptr[row + 1]] for row in kept]
        best, spelled = terms.iloc[[each[0] for each in held]], terms["term"].to_numpy()
        found = {
            "row": corpus.row[kept],
            "keyword": best["keyword"].to_numpy(),
            "similarity": best["similarity"].to_numpy(),
            "terms": [", ".join(spelled[each]) for each in held],
        }
        rows = beside_input(corpus.table.iloc[kept], pd.DataFrame(found))
        if out is not None:
            write_table(terms, claim.results / "terms.csv")
            write_table(rows, claim.results / "rows.csv")

    others = np.intersect1d(kept[~names_it[kept]], distinct)
    clearest = others[np.argsort(-(counts[others] @ features.similarity_), kind="stable")[:3]]
    return {
        "terms": terms,
        "rows": rows,
        "read": len(corpus),
        "with_keyword": int(names_it.sum()),
        "examples": [example(text, settings) for text in corpus.text.iloc[clearest]],
        "out": out,
    }


def describe(result: dict[str, Any]) -> str:
    kept, named = len(result["rows"]), result["with_keyword"]
    lines = []
    for keyword, terms in result["terms"].groupby("keyword", sort=False):
        lines += [f"Terms near {keyword}", f"  {'':<20} similarity   tweets"]
        lines += [f"  {t.term:<20} {t.similarity:>10.2f} {t.tweets:>8,}" for t in terms.head(_PRINTED).itertuples()]
        lines += [f"  and {len(terms) - _PRINTED:,} more", ""] if len(terms) > _PRINTED else [""]
    lines.append(
        f"Kept {kept:,} of {result['read']:,} rows ({kept / result['read']:.1%}): {named:,} hold a keyword, in any "
        f"form, and {kept - named:,} only a term near one{', such as:' if result['examples'] else '.'}"
    )
    lines += [f"  > {text}" for text in result["examples"]]
    lines += ["", "To drop a term that is off the subject, add --set stop_words=WORD,WORD, or lower --nearest."]
    return "\n".join([*lines, f"Wrote terms.csv and rows.csv in {result['out']}"] if result["out"] else lines)
