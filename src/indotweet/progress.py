"""Notes and progress bars. Both go to standard error, and only from the first process of a distributed job."""

import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

AFTER_EPOCH: ContextVar[Callable[[dict[str, float]], None]] = ContextVar("after_epoch", default=lambda epoch: None)
"""Fine-tuning calls this with each epoch's losses and scores. A search raises from it to abandon a poor trial."""


def is_first_process() -> bool:
    """False in all but one of the processes that `torchrun` or `accelerate launch` starts."""
    return os.environ.get("RANK", "0") == "0"


def note(message: str) -> None:
    """Tell the user something, without breaking a progress bar."""
    if is_first_process():
        tqdm.write(message, file=sys.stderr)


def bar(total: float, description: str, unit: str = "tweet") -> Any:
    """A progress bar with the time left. It stays hidden for short work, and redraws rarely in a log file."""
    return tqdm(
        total=total,
        desc=description,
        unit=unit,
        delay=1,
        smoothing=0.05,
        mininterval=0.2 if sys.stderr.isatty() else 15,
        maxinterval=60,
        disable=not is_first_process(),
    )
