"""Claiming an `--out`, so that results appear whole or not at all and earlier ones survive a failure.

A job works in an `unfinished` folder beside its results, under a lock that the system frees if the job is killed.
Only when the job ends well are its results renamed into place.
"""

import hashlib
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock, Timeout

from indotweet.config import Settings
from indotweet.errors import UserError
from indotweet.progress import is_first_process, note


@dataclass(frozen=True)
class Claim:
    """Where a job writes."""

    results: Path
    """What is written here moves into the output folder, or beside the output file, when the job ends well."""
    work: Path
    """Checkpoints. They outlive an interruption, for --resume, and are removed when the job ends well."""
    finished: bool = False
    """--resume found the job complete, so there is nothing to do."""


def fingerprint(*parts: Any) -> str:
    """A hash of plain data: what a job depends on."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Give a path to write to, which becomes `path` only once it is complete."""
    partial = path.with_name(f"partial-{path.name}")
    yield partial
    partial.replace(path)


@contextmanager
def claim_folder(
    out: str | Path | None, settings: Settings, job: str = "", stale: Sequence[str] = ()
) -> Iterator[Claim]:
    """Claim an output folder. With no `out`, what the job writes is thrown away at its end.

    `job` is the `fingerprint` of a job that can be resumed. `stale` are glob patterns of the files that this kind of
    job may have left earlier. Overwriting removes those, and never anything else in the folder.
    """
    if out is None:
        with TemporaryDirectory() as scratch, claim_folder(scratch, settings) as claim:
            yield claim
        return
    out = Path(out).expanduser()
    if out.exists() and not out.is_dir():
        raise UserError(f"--out should be a folder, but {out} is a file. Choose another name.")
    taken = [path for path in sorted(out.glob("*")) if path.name != "unfinished" and not path.name.startswith(".")]
    with _claim(out, out / "unfinished", out, taken, settings, job, stale) as claim:
        yield claim


@contextmanager
def claim_file(out: str | Path, settings: Settings, job: str = "", beside: Sequence[str] = ()) -> Iterator[Claim]:
    """Claim an output file, to be written as `claim.results / out.name`, and any files `beside` it, by name."""
    out = Path(out).expanduser()
    if out.is_dir():
        raise UserError(f"--out should be a file, but {out} is a folder. Add a file name.")
    taken = [path for path in [out, *map(out.with_name, beside)] if path.exists()]
    with _claim(out, out.with_name(f"{out.name}.unfinished"), out.parent, taken, settings, job, ()) as claim:
        yield claim


@contextmanager
def _claim(
    out: Path, staging: Path, destination: Path, taken: list[Path], settings: Settings, job: str, stale: Sequence[str]
) -> Iterator[Claim]:
    claim = Claim(staging / "results", staging / "work")
    resume = settings.resume and bool(job)
    if taken and not settings.overwrite and not (resume and staging.exists()):
        if not resume:
            raise UserError(f"{taken[0]} already exists. Choose another --out, or pass --overwrite to replace results.")
        note(f"{out} is already finished, so there is nothing to resume.")
        yield Claim(claim.results, claim.work, finished=True)
        return
    if not is_first_process():
        yield claim
        return
    created = [folder for folder in staging.parents if not folder.exists()]
    lock = _lock(out, staging)
    try:
        _start(out, claim, job, resume, settings.overwrite)
        yield claim
        _publish(claim.results, destination, stale, staging / "replaced")
        shutil.rmtree(claim.work)
    finally:
        resumable = any(claim.work.glob("*"))
        lock.release()
        if not resumable:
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


def _start(out: Path, claim: Claim, job: str, resume: bool, overwrite: bool) -> None:
    record = claim.work.with_name("job")
    if any(claim.work.glob("*")):
        same = record.exists() and record.read_text() == job
        if overwrite and not (resume and same):
            shutil.rmtree(claim.work)
        elif not resume:
            raise UserError(f"{out} has unfinished work. Pass --resume to finish it, or --overwrite to start again.")
        elif not same:
            raise UserError(
                f"The unfinished work in {out} used other data or settings. "
                "Repeat the first command with --resume, or pass --overwrite to start again."
            )
    shutil.rmtree(claim.results, ignore_errors=True)
    claim.results.mkdir()
    claim.work.mkdir(exist_ok=True)
    if not any(claim.work.glob("*")):
        record.write_text(job)


def _publish(results: Path, destination: Path, stale: Sequence[str], replaced: Path) -> None:
    """Renames only, so that a full disk cannot stop it half way."""
    new = sorted(results.iterdir())
    old = {destination / path.name for path in new if path.is_dir()}
    old |= {path for pattern in stale for path in destination.glob(pattern)}
    shutil.rmtree(replaced, ignore_errors=True)
    replaced.mkdir()
    for path in old:
        if path.exists():
            path.rename(replaced / path.name)
    for path in new:
        path.replace(destination / path.name)
