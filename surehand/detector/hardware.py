"""Where torch runs, on how many threads, and in which precision."""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import joblib
import torch

from surehand.detector.precision import torch_has_bfloat16

log = logging.getLogger(__name__)

MAX_LANES = 4
MAX_THREADS_IN_LANE = 4


@cache
def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() and _gpu_computes() else "cpu")


def _gpu_computes() -> bool:
    """torch also calls a card available that it has no kernels for, or whose memory is taken."""
    try:
        pixel = torch.ones(1, 1, 1, 1, device="cuda")
        torch.conv2d(pixel, pixel).cpu()
    except (RuntimeError, AssertionError) as error:  # The second is from builds without CUDA.
        log.warning("The GPU cannot be used, so the CPU is: %s", str(error).partition("\n")[0])
        return False
    return True


def lane_count() -> int:
    # joblib, unlike os, knows a container's CPU quota.
    return 1 if device().type == "cuda" else int(min(joblib.cpu_count(), MAX_LANES))


@contextmanager
def lanes() -> Iterator[ThreadPoolExecutor]:
    """Threads that each take pictures of their own through a whole network.

    Left to itself, torch splits every layer between the cores and waits for the slowest. As soon
    as another job wants one of those cores, that is several times slower than a single thread.
    """
    before = torch.get_num_threads()
    torch.set_num_threads(min(joblib.cpu_count() // lane_count(), MAX_THREADS_IN_LANE))
    try:
        with ThreadPoolExecutor(lane_count()) as pool:
            yield pool
    finally:
        torch.set_num_threads(before)


def fast_precision() -> torch.autocast:
    """bfloat16 where the device computes it natively."""
    return torch.autocast(device().type, torch.bfloat16, enabled=_has_bfloat16())


def _has_bfloat16() -> bool:
    if device().type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return torch_has_bfloat16()
