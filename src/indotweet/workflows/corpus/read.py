"""`indotweet.read`: tweets from any source, as a DataFrame."""

from typing import Any

import pandas as pd

from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.tidy import tidy_table


def read(source: Any, **options: Any) -> pd.DataFrame:
    """Read a file, a Hub dataset's name, a DataFrame, a Dataset or a list of strings.

    The result has `text`, then `label` and `date` if the source has them, then its other columns as they were read.
    `attrs["notes"]` says what was skipped or mended.
    """
    corpus = read_corpus(source, resolve(**options), dates=True)
    frame = tidy_table(corpus)
    frame.attrs["notes"] = corpus.notes
    return frame
