"""The bundled sample: invented tweets on public policy, written and labelled by a language model."""

from pathlib import Path

SAMPLE = Path(__file__).with_suffix(".csv")
