"""Moving finished results into place, and the one rule on what they may replace.

A command replaces only the files that it wrote there itself and that nobody has changed since, and never an input.
It knows them by a hidden receipt beside them, which holds each file's hash.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from indotweet.errors import UserError

_MOVES = "moves.json"


class Destination:
    """A folder, as one command sees it. `writes` are names in it that the command is going to need."""

    def __init__(self, folder: Path, owner: str, writes: Sequence[str], inputs: Sequence[Any]) -> None:
        self.folder, self.receipt, self.writes = folder, f"{owner}.indotweet", writes
        self.inputs = list(_paths(inputs))

    def holds(self, job: str) -> bool:
        """Whether all the results of the job with this fingerprint are here."""
        found, files = self._read_receipt()
        return found == job and all((self.folder / name).is_file() for name in files)

    def check(self, names: Iterable[str] = ()) -> list[str]:
        """Refuse if anything but earlier results is in the way of `writes` or `names`. Returns those results."""
        written, needed, replaced = self._read_receipt()[1], {*self.writes, *names}, []
        for name in sorted({*needed, *written}):
            if not (path := self.folder / name).is_file():
                continue
            for given in self.inputs:
                if path.samefile(given) or path.resolve().is_relative_to(given):
                    raise UserError(f"The results would replace your input, {path}. Choose another --out.")
            if not path.stat().st_size or (name in written and written[name] == _hash(path)):
                replaced.append(name)
            elif name in needed:
                reason = "has been changed since it was written" if name in written else "is no result of this command"
                raise UserError(
                    f"{path} already exists and {reason}, so even --overwrite leaves it alone. "
                    "Choose another --out, or move or delete that file yourself."
                )
        return replaced

    def publish(self, results: Path, job: str) -> None:
        """Swap the earlier results for those in `results`: all of them or, whatever stops it, none."""
        staging = results.parent
        new = {path.relative_to(results).as_posix(): _hash(path) for path in results.rglob("*") if path.is_file()}
        (results / self.receipt).write_text(json.dumps({"job": job, "files": new}, indent=1))
        old = [*self.check(new), *[self.receipt] * (self.folder / self.receipt).exists()]
        moves = [(self.folder / name, staging / "replaced" / name) for name in old]
        moves += [(results / name, self.folder / name) for name in [*new, self.receipt]]
        shutil.rmtree(staging / "replaced", ignore_errors=True)
        for _, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
        journal = [[os.path.relpath(path, staging) for path in move] for move in moves]
        (staging / "planned").write_text(json.dumps(journal))
        (staging / "planned").replace(staging / _MOVES)
        try:
            for source, target in moves:
                source.replace(target)
            (staging / _MOVES).unlink()
        finally:
            undo_moves(staging)

    def _read_receipt(self) -> tuple[str | None, dict[str, str]]:
        try:
            receipt = json.loads((self.folder / self.receipt).read_bytes())
            files = {name: found for name, found in receipt["files"].items() if _is_inside(name)}
            return receipt["job"], files
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None, {}


def is_half_moved(staging: Path) -> bool:
    return (staging / _MOVES).exists()


def undo_moves(staging: Path) -> None:
    """Put back the earlier results, if a job was stopped while it was moving its own into place."""
    if is_half_moved(staging):
        for names in reversed(json.loads((staging / _MOVES).read_bytes())):
            source, target = (staging / name for name in names)
            if target.exists() and not source.exists():
                target.replace(source)
        (staging / _MOVES).unlink()


def _is_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _paths(inputs: Iterable[Any]) -> Iterator[Path]:
    """The files and folders among things that may also be tables, Hub names or texts."""
    for given in inputs:
        if isinstance(given, str | os.PathLike) and os.path.exists(path := os.path.expanduser(given)):  # noqa: PTH110, PTH111
            yield Path(path).resolve()
