"""Choosing the device and the arithmetic by what the machine can do."""

import os
import platform
import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch

from indotweet.config import Settings
from indotweet.errors import UserError

DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def gpu_count() -> int:
    return torch.cuda.device_count() if torch.cuda.is_available() else 0


def choose_device(settings: Settings) -> torch.device:
    """The device for this process. Under a launcher, each process takes the GPU of its local rank."""
    if settings.device == "cuda" and not gpu_count():
        raise UserError(
            f"--device cuda needs a GPU, but torch {torch.__version__} finds none. "
            "Install a CUDA build of torch on a machine with a GPU, or pass --device cpu."
        )
    if settings.device != "cpu" and gpu_count():
        return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")) % gpu_count())
    if settings.precision == "fp16":
        raise UserError("--precision fp16 needs a GPU, but this job is on the CPU. Use auto, bf16 or fp32.")
    return torch.device("cpu")


def fastest_precision(settings: Settings, device: torch.device) -> str:
    """The precision asked for or, for auto, the fastest floating-point type that the device does in hardware."""
    if settings.precision != "auto":
        return settings.precision
    if device.type == "cuda":
        return "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
    return "bf16" if cpu_has("avx512_bf16", "amx_bf16") else "fp32"


def cpu_has(*features: str) -> bool:
    """Whether the CPU has any of these instruction sets, and `ATEN_CPU_CAPABILITY` does not hold torch below it."""
    level = torch.backends.cpu.get_cpu_capability()
    allowed = [name for name in features if level == "AVX512" or (level, name) == ("AVX2", "avx2")]
    return any(map(torch.cpu.get_capabilities().get, allowed))


def device_name(device: torch.device) -> str:
    if device.type == "cuda":
        return torch.cuda.get_device_name(device)
    return f"{torch.cpu.get_capabilities().get('cpu_name') or platform.machine()}, {torch.get_num_threads()} threads"


@contextmanager
def own_randomness() -> Iterator[None]:
    """Leave the generators of Python, NumPy and torch as the caller had them. `Trainer` seeds all three."""
    states = random.getstate(), np.random.get_state()
    try:
        with torch.random.fork_rng(range(gpu_count()), device_type="cuda"):
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
