"""Writing results: the claim on an `--out`, tables and vectors."""
