"""Making a classifier's probabilities as sure as it is right."""

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax


def calibrate(layer: torch.nn.Linear, logits: np.ndarray, truth: np.ndarray) -> None:
    """Temperature scaling (Guo et al. 2017), folded into the last layer. It changes no predicted label.

    The targets are softened by Laplace's rule, or a few rows that are all right would ask for certainty.
    """
    rows, classes = logits.shape
    targets = (rows * np.eye(classes)[truth] + 1) / (rows + classes)

    def loss(log_scale: float) -> float:
        return -float((targets * log_softmax(logits.astype(float) * np.exp(log_scale), axis=1)).sum())

    scale = float(np.exp(minimize_scalar(loss, bounds=(-np.log(4), np.log(4)), method="bounded").x))
    for parameter in layer.parameters():
        parameter.detach().mul_(scale)
