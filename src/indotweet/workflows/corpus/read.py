"""`indotweet.read`: tweets from any source, as a DataFrame."""

from typing import Any

import pandas as pd

from indotweet.config import resolve
from indotweet.data.corpus import read_corpus
from indotweet.data.tidy import tidy_table


def read(source: Any, **options: Any) -> pd.DataFrame:
    """Read a file, a Hub dataset's name, a DataFrame, a Dataset or a list of strings.

    The result has `text`, then `label` and `date` if the source has them, then its other columns as they were read.
    A DataFrame keeps its index. `attrs["notes"]` says what was skipped or mended.
    """
    corpus = read_corpus(source, resolve(**options), dates=True)
    frame = tidy_table(corpus)
    if corpus.index is not None:
        # The reader makes columns of a named index, and pandas refuses to sort or group by a name that means both.
        names, kept = corpus.index.names, ("text", "label", "date", *pd.DataFrame(source))
        frame = frame.drop(columns=[name for name in names if name in frame and name not in kept])
        frame = frame.set_axis(corpus.index.set_names([None if name in frame else name for name in names]))
    frame.attrs["notes"] = corpus.notes
    return frame
