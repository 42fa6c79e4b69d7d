"""Settings that hold for a whole process. Only the command makes them: the library runs in the user's own process."""

import ctypes
import io
import os
import platform
import sys

SHORT_WAITS = {"GOMP_SPINCOUNT": "2000", "KMP_BLOCKTIME": "1"}
"""How long an idle OpenMP thread spins before it sleeps: in turns for GNU's runtime, and milliseconds for Intel's and
LLVM's. By default it spins for so long that, on a busy machine, it holds the core that the thread it awaits needs."""


def tune_process() -> None:
    """Call this before torch is imported, since OpenMP reads its variables as it loads."""
    _print_any_text()
    _keep_freed_memory()
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.update(SHORT_WAITS | dict(os.environ))


def _print_any_text() -> None:
    """Windows gives a pipe or a file a code page such as cp1252, which has no emoji. A terminal keeps its encoding."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")


def _keep_freed_memory() -> None:
    """Stop glibc from returning each batch's buffers to the system, only to fault them in again for the next."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        libc = ctypes.CDLL(None)
        libc.mallopt(mmap_threshold, 32 * 2**20)
        libc.mallopt(trim_threshold, 2**31 - 1)
