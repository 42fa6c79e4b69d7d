"""One tweet's explanation: a line of `attributions.jsonl`."""

from dataclasses import dataclass

GAP_FLOOR = 0.5
"""An output that changes by less than this is judged as if it changed by this much."""


@dataclass
class Attribution:
    """Signed scores for a tweet's words, in logits, toward the label `target`."""

    row: int
    target: str
    words: list[str]
    """As they were written. Words that the model never saw, being normalised away or cut off, score 0."""
    scores: list[float]
    output_change: float
    """The target's logit minus the mean logit, for the tweet less the same for its baseline."""
    delta: float
    """The sum of the scores minus `output_change`."""
    steps: int
    """Gradient evaluations spent."""

    @property
    def gap(self) -> float:
        """The completeness gap, as a share of the change in output."""
        return abs(self.delta) / max(abs(self.output_change), GAP_FLOOR)
