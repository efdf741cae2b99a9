"""Where torch runs, and in which precision."""

from functools import cache

import joblib
import openvino
import torch


@cache
def device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    # Importing ultralytics may leave torch one thread. joblib knows a container's CPU quota.
    torch.set_num_threads(min(joblib.cpu_count(), 16))
    return torch.device("cpu")


def fast_precision() -> torch.autocast:
    """bfloat16 where the processor computes it natively; emulated, it is slower than float32."""
    return torch.autocast(device().type, torch.bfloat16, enabled=_has_bfloat16())


@cache
def _has_bfloat16() -> bool:
    if device().type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
