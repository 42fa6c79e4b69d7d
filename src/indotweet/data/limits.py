"""The largest input that is read. Each limit is far above what a real corpus needs."""

from indotweet.errors import UserError

FILE_BYTES = 2 * 2**30
CELL_CHARACTERS = 1_000_000
COLUMNS = 5_000
SHEET_CELLS = 100_000_000
NESTING = 50


def check_size(size: int, name: str) -> None:
    """Refuse a file of `size` bytes, once unpacked, that is past the limit."""
    if size > FILE_BYTES:
        raise UserError(f"{name} holds more than the limit of {FILE_BYTES / 2**30:g} GiB. Split it into several files.")


def check_columns(count: int, name: str) -> None:
    """Refuse a table that is too wide."""
    if count > COLUMNS:
        raise UserError(
            f"{name} has more than the limit of {COLUMNS:,} columns. Save it with a row for each tweet, "
            "and only the columns that you need."
        )


def check_cells(rows: int, columns: int, name: str) -> None:
    """Refuse a table whose rectangle is too large, however few of its cells are filled."""
    if rows * columns > SHEET_CELLS:
        raise UserError(f"{name} has more than the limit of {SHEET_CELLS:,} cells. Delete the unused rows and columns.")
