"""Where folds and trials run: this process, its cores, a Dask cluster, or a process for each GPU."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from typing import Any

import joblib
import psutil
from joblib.externals.loky import ProcessPoolExecutor

from indotweet.config import Settings
from indotweet.errors import UserError, require
from indotweet.progress import note

Call = tuple[Callable[..., Any], tuple[Any, ...]]
CONNECT_SECONDS = 10
IDLE_SECONDS = 60
"""A GPU's process ends after this long without work, so that it cannot outlive a job that was killed."""


def core_count(memory_each: float) -> int:
    """As many processes as there are cores, and free memory for."""
    return max(1, min(joblib.cpu_count(), int(psutil.virtual_memory().available / memory_each)))


@contextmanager
def cluster(address: str) -> Iterator[int]:
    """Send joblib's work to a Dask cluster. Gives the number of fits that it can run at once."""
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise UserError(
            f"Expected a Dask scheduler at {address}, but could not connect: {error}\n"
            "Check the address that `dask scheduler` printed, or drop --dask."
        ) from None
    with client, joblib.parallel_config(backend="dask", wait_for_workers_timeout=0):
        if not client.nthreads():
            note(f"Waiting for a worker to join the cluster at {address}.")
            client.wait_for_workers(1)
        try:
            client.run(_usable)
        except ImportError:
            raise UserError(f"A worker at {address} lacks indotweet. Install the same version on each.") from None
        yield sum(client.nthreads().values())


def _usable() -> bool:
    """A worker can run this only if it can import this module."""
    return True


@contextmanager
def lost_workers_explained() -> Iterator[None]:
    """Say what to do when the system kills a process that was fitting a model."""
    try:
        yield
    except BrokenExecutor as error:
        raise OSError(
            "A process that was fitting a model died, most likely for lack of memory. Finished work is kept: "
            "repeat the command with --resume, and with fewer --jobs or --folds-per-gpu."
        ) from error


def on_cores(calls: Sequence[Call], jobs: int) -> Iterator[Any]:
    """The results as they come. Calls start in the order given."""
    parallel = joblib.Parallel(jobs, return_as="generator_unordered", batch_size=1, mmap_mode="c")
    return parallel(joblib.delayed(function)(*arguments) for function, arguments in calls)


def visible_gpus(count: int) -> list[str]:
    """The names by which a new process can be given each of this process's `count` GPUs."""
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    return [name.strip() for name in visible.split(",")][:count] if visible else list(map(str, range(count)))


def gpu_slots(settings: Settings) -> list[str]:
    """The GPU of each fine-tuning that may run at once."""
    from indotweet.neural.hardware import gpu_count

    return [] if settings.device == "cpu" else visible_gpus(gpu_count()) * settings.folds_per_gpu


def on_gpus(calls: Iterable[Call], gpus: Sequence[str]) -> Iterator[Any]:
    """The results as they come, from one process for each of `gpus`, which sees that GPU alone.

    A call is taken only when a process is free for it, so it may depend on the results so far.
    """
    if len(gpus) < 2:
        yield from (function(*arguments) for function, arguments in calls)
        return
    threads = str(max(1, joblib.cpu_count() // len(gpus)))
    pools = [
        ProcessPoolExecutor(1, timeout=IDLE_SECONDS, env={"CUDA_VISIBLE_DEVICES": gpu, "OMP_NUM_THREADS": threads})
        for gpu in gpus
    ]
    idle, waiting = list(pools), iter(calls)
    running: dict[Future[Any], Any] = {}
    try:
        while True:
            while idle and (call := next(waiting, None)):
                pool = idle.pop(0)
                running[pool.submit(call[0], *call[1])] = pool
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                idle.append(running.pop(future))
                yield future.result()
    finally:
        for pool in pools:
            pool.shutdown(kill_workers=pool not in idle)
