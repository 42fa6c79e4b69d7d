"""`indotweet agree`: how far raters agree, and each row's majority label."""

from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from indotweet.config import Settings, resolve
from indotweet.data.columns.cells import STRING, column_text
from indotweet.data.columns.finding import listed, pick
from indotweet.data.columns.labels import clean_labels, label_key, refuse_mistyped
from indotweet.data.corpus import read_table
from indotweet.data.formats.grid import counted
from indotweet.data.output.claims import Job, claim_file
from indotweet.data.output.tables import beside_input, check_table_path, write_table
from indotweet.errors import UserError
from indotweet.progress import note
from indotweet.statistics.agreement import cohen_kappa, fleiss_kappa, krippendorff_alpha, majority, vote_counts

_MOST_CLASSES = 200


def agree(source: Any, out: str | Path | None = None, **options: Any) -> dict[str, Any]:
    """Measure agreement between the columns in `raters`, and write the rows with their majority `label` to `out`.

    The coefficients are over every rating. A tie is left unlabelled, and a row won by a label in `exclude` is left out.
    """
    settings = resolve(**options)
    if out is not None:
        check_table_path(out)
    name, table = read_table(source, settings)
    for remark in table.notes:
        note(f"{name}: {remark}")
    raters, ratings, classes = _ratings(table.frame, name, settings)
    if unknown := [label for label in settings.exclude if label_key(label) not in map(label_key, classes)]:
        raise UserError(f"--exclude names {listed(unknown)}, but the raters' labels are {listed(classes)}.")

    counts = vote_counts(ratings)
    winner, tied = majority(counts)
    unwanted = set(map(label_key, settings.exclude))
    excluded = np.isin(winner, [index for index, label in enumerate(classes) if label_key(label) in unwanted])
    label = pd.Series(pd.Categorical.from_codes(winner, classes)).astype(STRING)
    row = np.arange(1, len(winner) + 1)
    if out is not None:
        votes = {"row": row, "label": label, "votes": counts.max(axis=1), "ratings": counts.sum(axis=1), "tie": tied}
        with claim_file(out, settings, Job("agree", [source])) as claim:
            write_table(beside_input(table.frame, pd.DataFrame(votes))[~excluded], claim.results / Path(out).name)
    return {
        "rows": len(row),
        "raters": raters,
        "missing_ratings": int((ratings < 0).sum()),
        "fleiss_kappa": fleiss_kappa(ratings),
        "krippendorff_alpha": krippendorff_alpha(ratings),
        "cohen_kappa": [_pair(raters, ratings, pair) for pair in combinations(range(len(raters)), 2)],
        "labels": {name: int(count) for name, count in label[~excluded].value_counts().items()},
        "ties": row[tied].tolist(),
        "unrated": int((counts.sum(axis=1) == 0).sum()),
        "excluded": int(excluded.sum()),
        "out": None if out is None else str(out),
    }


def describe(result: dict[str, Any]) -> str:
    def shown(value: float | None) -> str:
        return "undefined" if value is None else f"{value:.3f}"

    lines = [
        f"{counted(result['rows'], 'row')}, {counted(len(result['raters']), 'rater')}, "
        f"{counted(result['missing_ratings'], 'rating')} missing",
        f"Fleiss' kappa         {shown(result['fleiss_kappa'])}",
        f"Krippendorff's alpha  {shown(result['krippendorff_alpha'])}",
    ]
    lines += [
        f"Cohen's kappa         {shown(pair['kappa'])}  {pair['rater_a']} and {pair['rater_b']}, "
        f"the same on {pair['agreed']:,} of {counted(pair['rows'], 'row')}"
        for pair in result["cohen_kappa"]
    ]
    lines.append("Majority labels       " + listed([f"{name} {count:,}" for name, count in result["labels"].items()]))
    if ties := result["ties"]:
        lines.append(f"Ties, left unlabelled {len(ties):,}, in rows {listed(list(map(str, ties)))}")
    lines += [f"{name.capitalize():<22}{result[name]:,}" for name in ("unrated", "excluded") if result[name]]
    return "\n".join(lines + [f"Wrote {result['out']}"] * bool(result["out"]))


def _ratings(frame: pd.DataFrame, name: str, settings: Settings) -> tuple[list[str], np.ndarray, list[str]]:
    """The raters' columns, their ratings as class numbers with -1 for a blank, and the classes."""
    columns = list(frame.columns)
    raters = [pick(rater, columns, "column", name) for rater in settings.raters]
    if len(raters) < 2 or len(set(raters)) < len(raters):
        raise UserError(f"Pass --raters with two or more different columns. {name} has {listed(columns)}.")
    cells = pd.concat([column_text(frame[rater]) for rater in raters])
    labels, remarks = clean_labels(cells, settings.label_names)
    for remark in remarks:
        note(f"{name}: {remark}")
    codes, classes = pd.factorize(labels)
    if len(classes) > _MOST_CLASSES:
        raise UserError(f"--raters should name columns of labels, but they hold {len(classes):,} different values.")
    refuse_mistyped(labels, settings.label_names, name)
    ratings = codes.reshape(len(raters), -1).T
    if not ((ratings >= 0).sum(axis=1) >= 2).any():
        raise UserError(f"No row of {name} has two ratings in {listed(raters)}. Check --raters.")
    used = [set(column[column >= 0].tolist()) for column in ratings.T]
    for rater, own in zip(raters, used, strict=True):
        if len(own) > 1 and all(own.isdisjoint(other) for other in used if other is not own):
            raise UserError(
                f"'{rater}' uses labels that no other rater does: {listed([classes[code] for code in sorted(own)])}. "
                "Check --raters, or say which labels are the same with --label-names, as in 0=negative,1=positive."
            )
    return raters, ratings, list(classes)


def _pair(raters: list[str], ratings: np.ndarray, pair: tuple[int, int]) -> dict[str, Any]:
    both = ratings[:, pair][(ratings[:, pair] >= 0).all(axis=1)]
    return {
        "rater_a": raters[pair[0]],
        "rater_b": raters[pair[1]],
        "kappa": cohen_kappa(both),
        "rows": len(both),
        "agreed": int((both[:, 0] == both[:, 1]).sum()),
    }
