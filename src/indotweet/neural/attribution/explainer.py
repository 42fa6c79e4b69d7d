"""Integrated gradients (Sundararajan, Taly and Yan 2017) for the words of many texts."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path as Folder
from typing import Literal, Protocol

import numpy as np

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.neural.attribution.gradients import Gradients, centred
from indotweet.neural.attribution.path import Path, Plan
from indotweet.neural.encoder.network import Network, Progress
from indotweet.neural.hardware import fastest_precision
from indotweet.neural.inference.classifier import Classifier
from indotweet.neural.inference.corpus_results import Results
from indotweet.neural.tokens import CHUNK
from indotweet.text.attribution import Attribution

type Depth = Literal["Predicting", "Sketching", "Estimating", "Explaining"]
"""How closely a path is followed: only its ends, at `SKETCH_POINTS`, by the `ROUGH` plan, or to the tolerance."""

SKETCH_POINTS = 2
"""For a corpus's clouds. Each text's points are shifted at random, so that the errors of many texts average out."""
ROUGH = Plan(first_points=5, tolerance=0.3, slack=1.5, max_steps=12)
"""For single texts, when speed matters more than the last few percent."""
HALF_PRECISION_STEPS = 48
"""A path that is not complete after this many points in 16 bits is followed again in fp32."""
FACTS = 3
"""A row of results holds the target, the change in output and the steps, and then each token's score."""


class Rows(Protocol):
    """`Results`, or anything else that gives a row of them for each text."""

    def __getitem__(self, texts: slice, /) -> np.ndarray: ...


class Explainer:
    """Gradients are taken in the fastest precision, but each path's two ends, and so its gap, are exact."""

    def __init__(self, classifier: Classifier, settings: Settings) -> None:
        self.classifier, self.tokens = classifier, classifier.tokens
        known = {label.casefold(): index for index, label in enumerate(classifier.labels)}
        if settings.target is not None and settings.target.casefold() not in known:
            raise UserError(
                f"--target is {settings.target}, but the model's labels are {', '.join(classifier.labels)}."
            )
        self.target = None if settings.target is None else known[settings.target.casefold()]
        self.gradients = Gradients(classifier, settings)
        self._frame = self.gradients.before + self.gradients.after
        precision = fastest_precision(settings, classifier.device)
        # Gradients in fp16 underflow without the loss scaling that only training has.
        self.network = classifier.network("fp32" if precision == "fp16" else precision)
        self.plan = Plan(12, settings.tolerance, 6 * settings.tolerance, settings.max_steps)

    def results(
        self, texts: Sequence[str], depth: Depth = "Explaining", folder: Folder | None = None, known: Rows | None = None
    ) -> Results:
        """Token scores, for `attributions` to read. See `Results` for `folder`.

        `known` has the texts' results at another depth, which saves predicting them again.
        """
        width, device, normal = FACTS + self.tokens.max_length, self.classifier.device, self.tokens.normalize(texts)
        facts = {} if known is None else dict(zip(normal, known[:][:, :2].tolist(), strict=True))
        points = {"Predicting": 1, "Sketching": SKETCH_POINTS}.get(depth, 16)

        def compute(normalized: list[str], progress: Progress) -> np.ndarray:
            sequences, rows = self.tokens.ids(normalized), np.zeros((len(normalized), width))
            # Texts of like lengths go together, and few enough at a time for the progress bar to move.
            order = np.argsort([len(ids) for ids in sequences], kind="stable")
            for group in np.array_split(order, -(-len(order) * points // self.network.budget.tokens)):
                members = [sequences[i] for i in group]
                rows[group, :2] = [facts[normalized[i]] for i in group] if facts else self._ends(members)
                group_with_words = group[[len(ids) > self._frame for ids in members]]
                if depth == "Sketching":
                    self._sketch(sequences, rows, group_with_words)
                elif depth != "Predicting":
                    self._explain(sequences, ROUGH if depth == "Estimating" else self.plan, rows, group_with_words)
                progress(len(group))
            return rows

        return Results(compute, normal, width, depth, device, folder, part=1024)

    def _ends(self, sequences: list[np.ndarray]) -> np.ndarray:
        """Each text's target, and the change in output along its path."""
        logits = self.gradients.exact.run(sequences)
        targets = logits.argmax(1) if self.target is None else np.full(len(logits), self.target)
        changes = centred(logits, targets) - centred(self.gradients.baseline_logits(sequences), targets)
        return np.column_stack([targets, changes * [len(ids) > self._frame for ids in sequences]])

    def _sketch(self, sequences: list[np.ndarray], rows: np.ndarray, places: np.ndarray) -> None:
        if not len(places):
            return
        shifts = np.array([(zlib.crc32(sequences[i].tobytes()) + 0.5) / 2**32 for i in places])
        alphas = (np.arange(SKETCH_POINTS) + shifts[:, None]).ravel() / SKETCH_POINTS
        owners = places.repeat(SKETCH_POINTS)
        _, slopes = self.gradients.at(self.network, [sequences[i] for i in owners], rows[owners, 0].astype(int), alphas)
        for i, slope in zip(owners, slopes, strict=True):
            rows[i, FACTS : FACTS + len(slope)] += slope / SKETCH_POINTS
        rows[places, 2] = SKETCH_POINTS

    def _explain(self, sequences: list[np.ndarray], plan: Plan, rows: np.ndarray, places: np.ndarray) -> None:
        exact, targets, left = self.gradients.exact, rows[:, 0].astype(int), places.tolist()
        starts = {i: centred(self.gradients.baseline_logits([sequences[i]]), targets[[i]])[0] for i in left}
        stages = [(self.network, plan)]
        spare = plan.max_steps - HALF_PRECISION_STEPS
        if self.network is not exact and spare >= HALF_PRECISION_STEPS:
            stages = [
                (self.network, replace(plan, max_steps=HALF_PRECISION_STEPS)),
                (exact, replace(plan, max_steps=spare)),
            ]
        for network, stage in stages:
            paths = {i: Path(stage, starts[i], starts[i] + rows[i, 1]) for i in left}
            self._follow(network, paths, sequences, targets)
            for i, path in paths.items():
                rows[i, 2] += len(path.points)
                rows[i, FACTS : FACTS + len(path.scores)] = path.scores
            left = [i for i, path in paths.items() if not path.complete]

    def _follow(
        self, network: Network, paths: dict[int, Path], sequences: list[np.ndarray], targets: np.ndarray
    ) -> None:
        while paths := {i: path for i, path in paths.items() if len(path.wanted)}:
            owners = np.repeat(list(paths), [len(path.wanted) for path in paths.values()])
            alphas = np.concatenate([path.wanted for path in paths.values()])
            outputs, slopes = self.gradients.at(network, [sequences[i] for i in owners], targets[owners], alphas)
            start = 0
            for path in paths.values():
                stop = start + len(path.wanted)
                path.add(outputs[start:stop], slopes[start:stop])
                start = stop

    def attributions(self, texts: Sequence[str], rows: Sequence[int], results: Rows) -> Iterator[Attribution]:
        """Sum each text's token scores into its words. They are NaN for a text that was only predicted."""
        for start in range(0, len(texts), CHUNK):
            chunk = slice(start, start + CHUNK)
            for row, (words, owners), values in zip(
                rows[chunk], self.tokens.words(texts[chunk]), results[chunk].astype(float), strict=True
            ):
                target, change, steps = values[:FACTS].tolist()
                scores = np.bincount(owners, values[FACTS : FACTS + len(owners)], len(words)).round(6)
                scores = scores if steps or not len(owners) else scores * np.nan
                change, label = round(change, 6), self.classifier.labels[int(target)]
                delta = round(float(scores.sum()) - change, 6)
                yield Attribution(int(row), label, words, scores.tolist(), change, delta, int(steps))
