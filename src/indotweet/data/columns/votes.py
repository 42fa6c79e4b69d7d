"""Labels that a labelling tool wrote as a list, such as ["positif"], with an item for each annotator."""

import ast
import re
from collections import Counter

import pandas as pd

from indotweet.data.columns.cells import cell_text

_LIST = re.compile(r"""(?:\{["']choices["']: ?)?(\[[^\[\]]{0,2000}\])\}?""")


def voted(cells: pd.Series) -> tuple[pd.Series, int]:
    """Each list as the label that most of its items are, and the number of rows left blank for lack of a majority."""
    lists = cells[cells.str.startswith("[") | cells.str.startswith("{")]
    if lists.empty:
        return cells, 0
    labels = lists.map({cell: _majority(cell) for cell in lists.unique()})
    return cells.mask(cells.index.isin(lists.index), labels.fillna("")), int(labels.isna().sum())


def _majority(cell: str) -> str | None:
    try:
        votes = Counter(map(cell_text, ast.literal_eval(match[1]))) if (match := _LIST.fullmatch(cell)) else {cell: 1}
    except (ValueError, SyntaxError, TypeError):
        return cell
    return next((label for label, count in votes.items() if 2 * count > sum(votes.values())), None) if votes else ""
