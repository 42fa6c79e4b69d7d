"""A corpus as one table, under the column names that every command finds first."""

import pandas as pd

from indotweet.data.corpus import Corpus
from indotweet.data.writers import beside_input


def tidy_table(corpus: Corpus) -> pd.DataFrame:
    """`text`, `label` and `date`, where the corpus has them, and then the columns that they did not come from."""
    parts = {"text": corpus.text, "label": corpus.label, "date": corpus.date}
    found = pd.DataFrame({name: part for name, part in parts.items() if part is not None})
    used = [*corpus.text_columns, corpus.label_column, corpus.date_column if corpus.date is not None else None]
    table = beside_input(corpus.table.drop(columns=list(filter(None, used))), found)
    return table[[*found.columns, *table.columns[: -found.shape[1]]]]
