"""Whether the processor computes in bfloat16. Emulated, that is slower than float32, or fails.

OpenVINO is no judge: it reports BF16 on Intel's AVX2 processors since Arrow Lake, which only
convert to it.
"""

from pathlib import Path

CPU_INFO = Path("/proc/cpuinfo")


def torch_has_bfloat16() -> bool:
    import torch

    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


def cpu_has_bfloat16() -> bool:
    """The same answer. Linux lists the same two flags, and gives them without importing torch."""
    try:
        return not {"avx512_bf16", "amx_tile"}.isdisjoint(CPU_INFO.read_text().split())
    except OSError:
        return torch_has_bfloat16()
