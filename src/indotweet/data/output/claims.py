"""Claiming an `--out`, so that results appear whole or not at all and earlier ones survive a failure.

A job works in an `unfinished` folder beside its results, under a lock that the system frees if the job is killed.
Only when the job ends well are its results moved into place.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock, Timeout

from indotweet.config import Settings
from indotweet.data.output.publishing import Destination, is_half_moved, undo_moves
from indotweet.errors import UserError
from indotweet.progress import is_first_process, note

_STAGING = "unfinished"
_FAILED_WRITE = re.compile(r"No space left|\(os error \d+\)|PytorchStreamWriter failed|unexpected pos \d")
"""safetensors, tokenizers and torch report a failed write with errors of their own."""


@dataclass(frozen=True)
class Job:
    """What a command is about to do."""

    command: str
    inputs: Sequence[Any] = ()
    """What it reads. Paths among these, and the files that the settings name, are never replaced."""
    writes: Sequence[str] = ()
    """Names of results, so that a file in their way is refused before the work and not after it."""
    work: str = ""
    """The `fingerprint` of all that its checkpoints depend on. Without one, it cannot be resumed."""
    finish: str = ""
    """The `fingerprint` of whatever else its results depend on."""


@dataclass(frozen=True)
class Claim:
    """Where a job writes."""

    results: Path
    """What is written here moves into the output folder, or beside the output file, when the job ends well."""
    work: Path
    """Checkpoints. They outlive an interruption, for --resume, and are removed when the job ends well."""
    finished: bool = False
    """--resume found this very job complete, so there is nothing to do."""


def fingerprint(*parts: Any) -> str:
    """A hash of plain data: what a job depends on."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a path to write to, which becomes `path` only once it is complete."""
    partial = path.with_name(f"partial-{path.name}")
    yield partial
    partial.replace(path)


def is_unfinished(folder: Path, result: str) -> bool:
    """Whether a job in `folder` was stopped before there was a whole `result`."""
    return is_half_moved(folder / _STAGING) or ((folder / _STAGING).is_dir() and not (folder / result).exists())


@contextmanager
def claim_folder(out: str | Path | None, settings: Settings, job: Job) -> Iterator[Claim]:
    """Claim an output folder. With no `out`, what the job writes is thrown away at its end."""
    if out is None:
        with TemporaryDirectory() as scratch:
            claim = Claim(Path(scratch, "results"), Path(scratch, "work"))
            claim.results.mkdir()
            claim.work.mkdir()
            yield claim
        return
    out = Path(out).expanduser()
    if out.exists() and not out.is_dir():
        raise UserError(f"--out should be a folder, but {out} is a file. Choose another name.")
    taken = [path for path in sorted(out.glob("*")) if path.name != _STAGING and not path.name.startswith(".")]
    destination = Destination(out, f".{job.command}", job.writes, [*job.inputs, *settings.files()])
    with _claim(out, out / _STAGING, destination, taken, settings, job) as claim:
        yield claim


def claim_file(out: str | Path, settings: Settings, job: Job) -> AbstractContextManager[Claim]:
    """Claim an output file, to be written as `claim.results / out.name`, and what the job `writes` beside it."""
    out = Path(out).expanduser()
    if out.is_dir():
        raise UserError(f"--out should be a file, but {out} is a folder. Add a file name.")
    names = [out.name, *job.writes]
    taken = [path for path in map(out.with_name, names) if path.exists()]
    destination = Destination(out.parent, f".{out.name}.{job.command}", names, [*job.inputs, *settings.files()])
    return _claim(out, out.with_name(f"{out.name}.{_STAGING}"), destination, taken, settings, job)


@contextmanager
def _claim(
    out: Path, staging: Path, destination: Destination, taken: list[Path], settings: Settings, job: Job
) -> Iterator[Claim]:
    claim, whole = Claim(staging / "results", staging / "work"), fingerprint(job.work, job.finish)
    resume = settings.resume and bool(job.work)
    if resume and not is_half_moved(staging) and destination.holds(whole):
        note(f"{out} is already finished, so there is nothing to resume.")
        yield Claim(claim.results, claim.work, finished=True)
        return
    if not is_first_process():
        yield claim
        return
    created = [folder for folder in staging.parents if not folder.exists()]
    lock = _lock(out, staging)
    try:
        undo_moves(staging)
        destination.check()
        _start(out, claim, taken, job, resume, settings.overwrite)
        yield claim
        destination.publish(claim.results, whole)
        shutil.rmtree(claim.work)
    except Exception as error:
        if isinstance(error, OSError | UserError) or not _FAILED_WRITE.search(str(error)):
            raise
        raise OSError(f"Could not write to {out}. Is the disk full? Earlier results are untouched. {error}") from error
    finally:
        needed = any(claim.work.glob("*")) or is_half_moved(staging)
        lock.release()
        if not needed:
            shutil.rmtree(staging, ignore_errors=True)
            with suppress(OSError):
                for folder in created:
                    folder.rmdir()


def _lock(out: Path, staging: Path) -> FileLock:
    if any(staging.glob("*")) and not (staging / "lock").exists() and not (staging / "job").exists():
        raise UserError(f"indotweet needs the name {staging} while it works. Move that, or choose another --out.")
    lock = FileLock(staging / "lock")
    try:
        staging.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise UserError(f"Another process is writing to {out}. Wait for it, or choose another --out.") from None
    except (PermissionError, NotADirectoryError, FileExistsError) as error:
        raise UserError(f"Cannot write to {out}: {error.strerror}. Choose another --out.") from None
    return lock


def _start(out: Path, claim: Claim, taken: list[Path], job: Job, resume: bool, overwrite: bool) -> None:
    record = claim.work.with_name("job")
    if not (resume and record.exists() and record.read_text() == job.work):
        if not overwrite and any(claim.work.glob("*")):
            raise UserError(
                f"The unfinished work in {out} used other data or settings. "
                "Repeat the first command with --resume, or pass --overwrite to start again."
                if resume
                else f"{out} has unfinished work. Pass --resume to finish it, or --overwrite to start again."
            )
        if not overwrite and taken:
            found = f"{out} is not of this data and settings" if resume else f"{taken[0]} already exists"
            raise UserError(f"{found}. Choose another --out, or pass --overwrite to replace results.")
        shutil.rmtree(claim.work, ignore_errors=True)
        claim.work.mkdir()
        record.write_text(job.work)
    shutil.rmtree(claim.results, ignore_errors=True)
    claim.results.mkdir()
    claim.work.mkdir(exist_ok=True)
