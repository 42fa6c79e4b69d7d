"""Integrated gradients (Sundararajan, Taly and Yan 2017) for the words of many texts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path as Folder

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

ROUGH = Plan(first_points=5, tolerance=0.3, slack=1.5, max_steps=12)
"""For a corpus's clouds, where the errors of single tweets average out."""
HALF_PRECISION_STEPS = 48
"""A path that is not complete after this many points in 16 bits is followed again in fp32."""
FACTS = 3
"""A row of results holds the target, the change in output and the steps, and then each token's score."""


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
        precision = fastest_precision(settings, classifier.device)
        # Gradients in fp16 underflow without the loss scaling that only training has.
        self.network = classifier.network("fp32" if precision == "fp16" else precision)
        self.plan = Plan(12, settings.tolerance, 6 * settings.tolerance, settings.max_steps)

    def results(self, texts: Sequence[str], rough: bool = False, folder: Folder | None = None) -> Results:
        """Token scores, for `attributions` to read. See `Results` for `folder`."""
        width, device = FACTS + self.tokens.max_length, self.classifier.device

        def compute(normalized: list[str], progress: Progress) -> np.ndarray:
            sequences, rows = self.tokens.ids(normalized), np.zeros((len(normalized), width))
            # Texts of like lengths go together, and few enough at a time for the progress bar to move.
            order = np.argsort([len(ids) for ids in sequences], kind="stable")
            for group in np.array_split(order, -(-len(order) * 16 // self.network.budget.tokens)):
                self._explain([sequences[i] for i in group], ROUGH if rough else self.plan, rows, group)
                progress(len(group))
            return rows

        name = "Sketching" if rough else "Explaining"
        return Results(compute, self.tokens.normalize(texts), width, name, device, folder, part=1024)

    def _explain(self, sequences: list[np.ndarray], plan: Plan, rows: np.ndarray, places: np.ndarray) -> None:
        exact = self.gradients.exact
        logits = exact.run(sequences)
        targets = logits.argmax(1) if self.target is None else np.full(len(logits), self.target)
        starts, ends = centred(self.gradients.baseline_logits(sequences), targets), centred(logits, targets)
        rows[places, 0] = targets

        frame = self.gradients.before + self.gradients.after
        left = [i for i, ids in enumerate(sequences) if len(ids) > frame]
        rows[places[left], 1] = (ends - starts)[left]
        stages = [(self.network, plan)]
        spare = plan.max_steps - HALF_PRECISION_STEPS
        if self.network is not exact and spare >= HALF_PRECISION_STEPS:
            stages = [
                (self.network, replace(plan, max_steps=HALF_PRECISION_STEPS)),
                (exact, replace(plan, max_steps=spare)),
            ]
        for network, stage in stages:
            paths = {i: Path(stage, starts[i], ends[i]) for i in left}
            self._follow(network, paths, sequences, targets)
            for i, path in paths.items():
                rows[places[i], 2] += len(path.points)
                rows[places[i], FACTS : FACTS + len(path.scores)] = path.scores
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

    def attributions(self, texts: Sequence[str], rows: Sequence[int], results: Results) -> Iterator[Attribution]:
        """Sum each text's token scores into its words."""
        for start in range(0, len(texts), CHUNK):
            chunk = slice(start, start + CHUNK)
            for row, (words, owners), values in zip(
                rows[chunk], self.tokens.words(texts[chunk]), results[chunk].astype(float), strict=True
            ):
                target, change, steps = values[:FACTS].tolist()
                scores = np.bincount(owners, values[FACTS : FACTS + len(owners)], len(words)).round(6)
                change, label = round(change, 6), self.classifier.labels[int(target)]
                delta = round(float(scores.sum()) - change, 6)
                yield Attribution(int(row), label, words, scores.tolist(), change, delta, int(steps))
