"""A vector for each tweet."""

from pathlib import Path
from typing import Any

import numpy as np

from indotweet.config import resolve
from indotweet.config.common import Shortcuts
from indotweet.config.data import Normalizing
from indotweet.config.neural import Encoding
from indotweet.data.corpus import read_corpus
from indotweet.data.output.claims import Job, claim_file, fingerprint
from indotweet.data.output.vectors import check_vector_path, write_vectors
from indotweet.data.run_folder import model_digest
from indotweet.model.interface import Model
from indotweet.progress import is_first_process, note


def embed(source: Any, out: str | Path | None = None, **options: Any) -> np.ndarray | Path | None:
    """Stream the embeddings to `out` and return its path, or without `out` return float32 `(rows, width)`."""
    loaded = options.pop("model") if isinstance(options.get("model"), Model) else None
    settings = resolve(**options)
    if out is not None:
        check_vector_path(Path(out))
    corpus = read_corpus(source, settings)

    from indotweet.neural.inference.embedder import Embedder

    checkpoint = loaded.with_settings(settings).neural.checkpoint if loaded else None
    if out is None:
        return Embedder(settings, checkpoint).embed(corpus.text.tolist())
    written = corpus.take(corpus.has_text)
    if len(written) < len(corpus):
        note(f"{len(corpus) - len(written):,} rows have no text, and get no embedding.")
    recipe = settings.of(Encoding, Normalizing, Shortcuts)
    digest = loaded.digest if loaded else model_digest(settings.model)
    job = Job("embed", [source], work=fingerprint(corpus.digest(), digest, recipe, settings.precision))
    with claim_file(out, settings, job) as claim:
        if not claim.finished:
            vectors = Embedder(settings, checkpoint).results(written.text.tolist(), claim.work)
            if not is_first_process():
                return None
            labels = None if written.label is None else written.label.fillna("").tolist()
            write_vectors(claim.results / Path(out).name, vectors, written.row, labels, len(corpus))
    return Path(out)


def describe(path: Path) -> str:
    return f"The embeddings are in {path}"
