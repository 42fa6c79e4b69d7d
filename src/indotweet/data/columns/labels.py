"""One spelling for each label."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from indotweet.data.columns.cells import STRING
from indotweet.errors import UserError

CANNOT_TELL = {"en": "cannot tell", "id": "tidak bisa dinilai"}
"""The answer that a sheet offers for a tweet that fits no class. It is never a class itself."""
_CANNOT_TELL = (*CANNOT_TELL.values(), "can't tell", "can’t tell", "cant tell", "tidak dapat dinilai")
_MODELS_OWN = re.compile(r"LABEL_\d+", re.IGNORECASE)
"""A ready-made classifier's numbered labels, which `--label-names` also names."""
_WHOLE_NUMBER = re.compile(r"(?:\+|(-))?(\d+)(?:[.,]0+)?")


def _tidy(label: str) -> str:
    label = " ".join(re.sub("[\u200b-\u200f\ufeff]", "", unicodedata.normalize("NFKC", label)).split())
    number = _WHOLE_NUMBER.fullmatch(label.replace("\u2212", "-"))
    return (number[1] or "") * (number[2] != "0") + number[2] if number else label


def label_key(label: str) -> str:
    """Equal for labels that differ only in letter case, spaces, a final full stop, or 1.0 against 1."""
    return (_tidy(label).rstrip(".") or _tidy(label)).casefold().replace(" ", "")


def in_reading_order(labels: list[str]) -> list[str]:
    """Labels that were sorted as text, with their numbers sorted as numbers: 2 before 10. Another order is meant."""

    def key(label: str) -> list[float | str]:
        pieces = re.split(r"((?:^-)?\d+(?:\.\d+)?)", label)
        return [float(piece) if place % 2 else piece for place, piece in enumerate(pieces)]

    return sorted(labels, key=key) if labels == sorted(labels) else list(labels)


def clean_labels(cells: pd.Series, names: Mapping[str, str]) -> tuple[pd.Series, list[str]]:
    """Each label in its class's commonest spelling, or under its new name; NA where blank or "cannot tell".

    Also notes on what was done.
    """
    codes, written = pd.factorize(cells)
    spellings: dict[str, Counter[str]] = {}
    for label, count in zip(written, np.bincount(codes).tolist(), strict=True):
        spellings.setdefault(label_key(label), Counter())[_tidy(label)] += count
    classes = {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
    notes = [
        f"Took {', '.join(map(repr, counts))} as the one label '{classes[key]}'."
        for key, counts in spellings.items()
        if len(counts) > 1
    ][:10]
    renamed = {label_key(old): new for old, new in names.items()}
    if unused := [old for old in names if label_key(old) not in classes and not _MODELS_OWN.fullmatch(old)]:
        notes.append(f"--label-names mentions {', '.join(map(repr, unused))}, which no row has.")
    for key in sorted(classes.keys() & set(map(label_key, _CANNOT_TELL)) - renamed.keys()):
        notes.append(f"'{classes[key]}' is an answer but not a class. Rows with it: {spellings[key].total():,}.")
        classes[key] = ""
    spelled = {key: label for key, label in classes.items() if label and key not in renamed}
    for key, new in renamed.items():
        classes[key] = spelled.setdefault(label_key(new), _tidy(new))
    cleaned = pd.array([classes[label_key(label)] or None for label in written], dtype=STRING)
    return pd.Series(cleaned.take(codes), index=cells.index), notes


def refuse_mistyped(labels: pd.Series, names: Mapping[str, str], source: str) -> None:
    """Stop at a rare label that is nearly a common one, unless --label-names has settled it."""
    counts = labels.value_counts()
    settled = set(map(label_key, [*names, *names.values()]))
    mistakes = []
    for rare, count in counts[counts <= max(2, 0.01 * counts.sum())].tail(200).items():
        for common in counts.index[counts >= max(5, 5 * count)][:200]:
            if label_key(rare) not in settled and _is_slip(label_key(rare), label_key(common)):
                mistakes.append((rare, common, labels.index[labels.eq(rare)].min() + 1))
                break
    if mistakes:
        found = "; ".join(f"'{rare}' (first in row {row:,}) for '{common}'" for rare, common, row in mistakes)
        raise UserError(
            f"{source} has labels that look mistyped: {found}. Correct the file, or pass --label-names "
            f'"{",".join(f"{rare}={common}" for rare, common, _ in mistakes)}". '
            "To keep such a label as a class, give it its own name there."
        )


def _is_slip(rare: str, common: str) -> bool:
    if re.findall(r"\d+", rare) != re.findall(r"\d+", common) or len(common) < 4:
        return False  # Numbered classes are meant to look alike.
    edits = [code for code in SequenceMatcher(None, rare[:60], common[:60]).get_opcodes() if code[0] != "equal"]
    changed = sum(max(end - start, other_end - other_start) for _, start, end, other_start, other_end in edits)
    # "informal" and "nonspam" are classes of their own.
    return changed <= 1 or (
        changed == 2 and (sorted(rare) == sorted(common) or (len(common) > 5 and rare[0] == common[0]))
    )
