"""A vector for each tweet."""

from pathlib import Path
from typing import Any

import numpy as np

from indotweet.config import resolve
from indotweet.config.common import Hardware, Shortcuts
from indotweet.config.data import Normalizing
from indotweet.config.neural import Encoding
from indotweet.data.corpus import read_corpus
from indotweet.data.output.claims import claim_file, fingerprint
from indotweet.data.output.vectors import check_vector_path, write_vectors
from indotweet.data.run_folder import model_digest
from indotweet.progress import is_first_process, note


def embed(source: Any, out: str | Path | None = None, **options: Any) -> np.ndarray | Path | None:
    """Stream the embeddings to `out` and return its path, or without `out` return float32 `(rows, width)`."""
    settings = resolve(**options)
    if out is not None:
        check_vector_path(Path(out))
    corpus = read_corpus(source, settings)

    from indotweet.neural.inference.embedder import Embedder

    if out is None:
        return Embedder(settings).embed(corpus.text.tolist())
    written = corpus.take(corpus.has_text)
    if len(written) < len(corpus):
        note(f"{len(corpus) - len(written):,} rows have no text, and get no embedding.")
    recipe = settings.of(Encoding, Normalizing, Hardware, Shortcuts)
    with claim_file(out, settings, fingerprint(corpus.digest(), model_digest(settings.model), recipe)) as claim:
        if not claim.finished:
            vectors = Embedder(settings).results(written.text.tolist(), claim.work)
            if not is_first_process():
                return None
            labels = None if written.label is None else written.label.fillna("").tolist()
            write_vectors(claim.results / Path(out).name, vectors, written.row, labels, len(corpus))
    return Path(out)


def describe(path: Path) -> str:
    return f"The embeddings are in {path}"
