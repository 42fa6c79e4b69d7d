"""How fast to move along the straight path from a baseline to a text. The integral is the same at any pace.

DeBERTa adds no position to a word's embedding before its layer norm, which then undoes any scaling. From a baseline
near zero, the whole change in the output happens in the first thousandth of the path, so that part is taken slowly.
"""

from typing import Any

import numpy as np
import torch


def first_pace(encoder: Any, blank: torch.Tensor) -> float:
    """The pace at the baseline: the share of the path at which a word outweighs `blank`. 1 is an even pace."""
    embeddings = getattr(encoder, "embeddings", None)
    norm = getattr(embeddings, "LayerNorm", None) or getattr(embeddings, "norm", None)
    if not norm or any(getattr(embeddings, f"{added}_embeddings", None) for added in ("position", "token_type")):
        return 1.0
    table = encoder.get_input_embeddings().weight
    word = table[:: max(1, len(table) // 1000)].var(1).median()
    return min(1.0, float((blank.var() + getattr(norm, "eps", 1e-7)) / word) ** 0.5)


def paced(times: np.ndarray, first: float) -> tuple[np.ndarray, np.ndarray]:
    """The place on the path and the pace at each of `times`, such that the layer norm's output moves evenly."""
    left = 1 - (1 - first**2) * times**2
    return first * times / np.sqrt(left), first / left**1.5
