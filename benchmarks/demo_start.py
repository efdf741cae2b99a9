"""Seconds from starting the demo in an empty folder: python -m benchmarks.demo_start"""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.support.lab import SUREHAND, Client, Lab
from tests.support.services import wait_until


def main() -> None:
    started = time.perf_counter()

    def reached(point: str) -> None:
        print(f"{point:50} {time.perf_counter() - started:5.2f} s", flush=True)

    subprocess.run([*SUREHAND, "--help"], check=True, capture_output=True)
    reached("surehand --help")
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        lab = Lab(Path(folder), "--demo")
        try:
            reached("The server answers")
            educator = Client(lab.url, lab.printed(r"API token: (\S+)"))
            first = wait_until(lambda: educator.read("/sessions", limit=1)["items"])[0]
            report = educator.report(first)
            assert report["glove"]["metrics"]
            assert report["videos"][0]["tracking"]
            reached("The first report is whole")
            educator.wait_for_jobs()
            assert educator.report(first)["skill"]["score"]
            reached("All 72 sessions are measured and scored")
        finally:
            lab.stop()


if __name__ == "__main__":
    main()
