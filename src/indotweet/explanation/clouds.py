"""The term table and clouds that `explain` writes."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from indotweet.config import Settings
from indotweet.data.output.tables import write_table
from indotweet.explanation.terms import MEASURES, cloud_terms
from indotweet.progress import note
from indotweet.render.clouds import Cloud
from indotweet.render.style import class_colors, file_names


def write_clouds(table: pd.DataFrame, labels: Sequence[str], folder: Path, settings: Settings) -> None:
    """Write `terms.csv` and each class's two clouds into `folder`."""
    write_table(table.reset_index(drop=True), folder / "terms.csv")
    clouds = draw_clouds(table, labels, folder, settings)
    for label in labels:
        if (label, "frequency") not in clouds:
            note(f"There are no clouds for {label!r}: no tweet was explained as that class, or too few share a term.")
        elif (label, "attribution") not in clouds:
            note(f"There is no attribution cloud for {label!r}: no term pushes steadily toward that class.")


def draw_clouds(
    table: pd.DataFrame, labels: Sequence[str], folder: Path, settings: Settings
) -> dict[tuple[str, str], Cloud]:
    """Draw and save each cloud that has terms, and return them by label and measure."""
    colors, names = class_colors(labels, settings.colors), file_names(labels)
    clouds = {}
    for label in labels:
        for measure in MEASURES:
            terms = cloud_terms(table, label, measure, settings.cloud_terms)
            if len(terms):
                clouds[label, measure] = Cloud(dict(zip(terms["term"], terms["size"], strict=True)), colors[label])
                clouds[label, measure].save(folder, f"cloud_{measure}_{names[label]}")
    return clouds
