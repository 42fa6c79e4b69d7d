"""A sheet for a person to fill in, and the columns that say how it was drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from indotweet.data.columns.labels import CANNOT_TELL
from indotweet.data.formats.workbooks import GUIDE_TAB
from indotweet.data.output.tables import open_workbook, write_table, write_text

ROW, ORDER, DRAWN_FROM = "row", "order", "drawn_from"
"""`ORDER` numbers the rows as drawn. `DRAWN_FROM` is the size of the corpus for a random row, and `TRAINING_ONLY` for
any other. Both are in every row, so that they outlast sorting, splitting, merging and saving as CSV."""
TRAINING_ONLY = {"en": "training only", "id": "khusus pelatihan"}
_TEXT_WIDTH = 90


@dataclass(frozen=True)
class _Words:
    tweets: str
    prompt: str
    wrong: str
    steps: tuple[str, ...]
    training: str


_WORDS = {
    "en": _Words(
        "tweets",
        'Choose a label for each tweet, from the top down, and skip none. If you are unable to decide, choose "{0}". '
        "The next tab has more.",
        "Choose one of the answers in the list.",
        (
            "Read each tweet, and choose its label from the list in the label column.",
            'Skip no tweet. If you are unable to decide, or it is about something else, choose "{0}".',
            "Work from the top down. You may stop at any row, and the rows that you filled in will still count.",
            "To share the work, agree on what each label means, and give each person a copy and a run of rows.",
            "Leave the other columns as they are, and do not sort the rows until you have finished.",
            "The answers to choose from are:",
        ),
        "These tweets were picked to teach the model. They are not random, so they cannot measure shares.",
    ),
    "id": _Words(
        "cuitan",
        "Pilih label untuk setiap cuitan, dari atas ke bawah, tanpa ada yang dilewati. Jika tidak bisa memutuskan, "
        'pilih "{0}". Selengkapnya di tab berikutnya.',
        "Pilih salah satu jawaban dalam daftar.",
        (
            "Baca setiap cuitan, lalu pilih labelnya dari daftar di kolom label.",
            'Jangan lewati cuitan. Jika tidak bisa memutuskan, atau cuitannya membahas hal lain, pilih "{0}".',
            "Kerjakan dari atas ke bawah. Anda boleh berhenti di baris mana pun; baris yang sudah diisi tetap dipakai.",
            "Untuk berbagi tugas, sepakati arti setiap label, lalu beri setiap orang satu salinan dan rentang baris.",
            "Biarkan kolom lain apa adanya, dan jangan urutkan baris sebelum selesai.",
            "Pilihan jawabannya:",
        ),
        "Cuitan ini dipilih untuk melatih model. Karena tidak acak, lembar ini tidak bisa mengukur persentase.",
    ),
}


def blank_sheet(rows: np.ndarray, texts: Sequence[str], drawn_from: int | None, lang: str) -> pd.DataFrame:
    """A sheet's table. `drawn_from` is the corpus's number of texts, or None if the rows are not a random draw."""
    return pd.DataFrame({ROW: rows, "text": pd.array(list(texts), dtype="str"), "label": ""}).assign(
        **{ORDER: np.arange(1, len(rows) + 1), DRAWN_FROM: drawn_from or TRAINING_ONLY[lang]}
    )


def write_sheet(table: pd.DataFrame, labels: Sequence[str], lang: str, path: Path) -> None:
    """Write a `blank_sheet`. A workbook also gets a list to choose from, and instructions."""
    if path.suffix.lower() != ".xlsx":
        write_table(table, path)
        return
    words, answers = _WORDS[lang], [*labels, CANNOT_TELL[lang]]
    steps = [step.format(CANNOT_TELL[lang]) for step in words.steps]
    if table[DRAWN_FROM].isin(TRAINING_ONLY.values()).any():
        steps.insert(0, words.training)
    with open_workbook({words.tweets: table}, path) as book:
        sheet, guide = book.worksheets()[0], book.add_worksheet(GUIDE_TAB[lang])
        guide.set_column(0, 0, 110)
        for line, text in enumerate([*steps, *answers]):
            write_text(guide, line, 0, text)

        aside = book.add_format({"valign": "top", "font_color": "#777777"})
        sheet.set_column(0, 0, 8, aside)
        sheet.set_column(1, 1, _TEXT_WIDTH, book.add_format({"valign": "top", "text_wrap": True}))
        # As text, so that a spreadsheet never turns a class such as 1-2 into a date.
        sheet.set_column(
            2, 2, min(max(map(len, answers)) + 6, 50), book.add_format({"valign": "top", "num_format": "@"})
        )
        sheet.set_column(3, 4, 16, aside)
        # The list points at cells, since one written out can hold neither a comma nor more than 255 characters.
        choice = {
            "validate": "list",
            "source": f"={guide.name}!$A${len(steps) + 1}:$A${len(steps) + len(answers)}",
            "error_type": "warning",
            "error_message": words.wrong,
        }
        sheet.data_validation(1, 2, 1, 2, choice | {"input_message": words.prompt.format(CANNOT_TELL[lang])})
        if len(table) > 1:
            sheet.data_validation(2, 2, len(table), 2, choice)
        sheet.set_selection(1, 2, 1, 2)
