"""Readers of foreign formats, run where a crash or a blow-up ends only a process of their own."""

import os
import subprocess
import sys
import time
from pathlib import Path

_SPARE_BYTES = 400 * 2**20
_BYTES_PER_BYTE = 40
"""A number takes 6 bytes in the tightest spreadsheet, and about 200 while it is read."""


def run_confined(module: str, data: bytes, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Run a module that calls `confine`, and then reads `data` from its standard input."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    return subprocess.run(command, input=data, capture_output=True, check=False)


def confine(input_size: int) -> None:
    """Allow this process only the memory and time that so many bytes of input can need."""
    if sys.platform == "linux":
        import resource

        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
        for kind, most in (
            (resource.RLIMIT_AS, in_use + _SPARE_BYTES + _BYTES_PER_BYTE * input_size),
            (resource.RLIMIT_CPU, int(time.process_time()) + 5 + input_size // 10**5),
            (resource.RLIMIT_CORE, 0),
        ):
            ceiling = resource.getrlimit(kind)[1]
            if ceiling == resource.RLIM_INFINITY or most < ceiling:
                resource.setrlimit(kind, (most, most))
