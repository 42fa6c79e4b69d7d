"""Integrating one text's gradients along its path, and choosing where to look next."""

from dataclasses import dataclass

import numpy as np
from scipy.interpolate import CubicSpline

from indotweet.text.attribution import GAP_FLOOR

NARROWEST = 2**-12
"""A stretch this short is not halved again: what error remains there is rounding."""


@dataclass(frozen=True)
class Plan:
    """How closely to follow a path."""

    first_points: int
    """Evenly spaced. Errors cancel on an even grid, which makes it the best start on a smooth path."""
    tolerance: float
    """The completeness gap to reach."""
    slack: float
    """A bound on the stretches' own gaps, added without sign, so that two large errors cannot pass by cancelling."""
    max_steps: int


class Path:
    """The points seen so far between a baseline, at 0, and its text, at 1.

    Each token's slope is interpolated by a cubic spline and integrated. The output is known at every point too, so
    each stretch between two points has a completeness error of its own, and the worst are halved. No point is thrown
    away, and scores are never rescaled to close the gap.
    """

    def __init__(self, plan: Plan, start: float, end: float) -> None:
        self.plan, self.start, self.end = plan, start, end
        self.points: dict[float, tuple[float, np.ndarray]] = {}
        self.wanted = (np.arange(plan.first_points) + 0.5) / plan.first_points
        self.scores = np.empty(0)
        self.complete = False

    def add(self, outputs: np.ndarray, slopes: list[np.ndarray]) -> None:
        """Take the results at the `wanted` points, update `scores`, and want more points if they are needed."""
        self.points |= dict(zip(self.wanted, zip(outputs, slopes, strict=True), strict=True))
        alphas = sorted(self.points)
        edges = np.array([0, *alphas, 1])
        spline = CubicSpline(alphas, [self.points[alpha][1] for alpha in alphas], bc_type="natural")
        stretches = np.diff(spline.antiderivative()(edges), axis=0)
        errors = stretches.sum(1) - np.diff([self.start, *(self.points[alpha][0] for alpha in alphas), self.end])
        scale = max(abs(self.end - self.start), GAP_FLOOR)
        self.scores = stretches.sum(0)
        self.complete = (
            abs(errors.sum()) <= self.plan.tolerance * scale and abs(errors).sum() <= self.plan.slack * scale
        )

        errors = abs(errors) * (np.diff(edges) > NARROWEST)
        count = 0 if self.complete else min(1 + len(alphas) // 16, self.plan.max_steps - len(alphas))
        worst = np.argsort(-errors)[:count]
        self.wanted = (edges[worst] + edges[worst + 1]) / 2
