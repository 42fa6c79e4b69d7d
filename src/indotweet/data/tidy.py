"""A corpus as one table, under the column names that every command finds first."""

import pandas as pd

from indotweet.data.columns.cells import unique_names
from indotweet.data.columns.names import DATE, LABEL, TEXT
from indotweet.data.corpus import Corpus


def tidy_table(corpus: Corpus) -> pd.DataFrame:
    """`text`, `label` and `date`, where the corpus has them, and then the columns that they did not come from.

    A column that would rival one of the three gets `_input` added, so that reading the table makes the same choices.
    """
    parts = {"text": (corpus.text, TEXT), "label": (corpus.label, LABEL), "date": (corpus.date, DATE)}
    found = {name: part for name, (part, _) in parts.items() if part is not None}
    all_dated = corpus.date is not None and corpus.date.notna().all()  # An unreadable date survives as written.
    used = [*corpus.text_columns, corpus.label_column, corpus.date_column if all_dated else None]
    others = corpus.table.drop(columns=list(filter(None, used)))
    roles = [(job, role) for job, (part, role) in parts.items() if part is not None]
    rivals = {name for name in others for job, role in roles if role.is_name(name) and not role.likelier(job, name)}
    table = pd.concat([pd.DataFrame(found), others], axis=1)
    return table.set_axis(unique_names([*found, *(name + "_input" * (name in rivals) for name in others)]), axis=1)
