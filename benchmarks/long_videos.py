"""Time and peak memory of long videos, which are the suturing video over and over.

python -m benchmarks.long_videos DATA_FOLDER [--minutes 6 60]
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.video_copies import write_copy, write_loop
from tests.support.lab import SUREHAND, Lab


def track(video: Path) -> tuple[float, float, float]:
    """Seconds, seconds of CPU time, and peak megabytes of the whole command."""
    started = time.perf_counter()
    command = [*SUREHAND, "video", "track", video, "--out", video.with_suffix(".csv")]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def upload_to_metrics(video: Path, folder: Path) -> float:
    """On a new lab, so the detector's conversion counts, with the playback copy made meanwhile."""
    lab = Lab(folder, cache_dir=folder / "cache")
    try:
        path = f"/videos/{lab.educator.upload(lab.educator.add_session(), 'videos', video)['id']}"
        started = time.perf_counter()
        while not lab.educator.read(path)["tracking"]:
            time.sleep(0.5)
        return time.perf_counter() - started
    finally:
        lab.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--minutes", type=float, nargs="*", default=[6, 60])
    parser.add_argument("--no-upload", action="store_true")
    arguments = parser.parse_args()
    source = arguments.data / "suturing/suturing.mp4"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        track(write_loop(source, folder / "converts.mp4", seconds=1))
        for minutes in arguments.minutes:
            seconds, cpu, peak = track(write_loop(source, folder / "a.mp4", seconds=60 * minutes))
            print(f"{minutes:g} minutes: {seconds:.1f} s, {cpu:.1f} s of CPU, {peak:.0f} MB")
        if not arguments.no_upload:
            large = write_copy(source, folder / "1080p.mp4", "scale=1920:1080", "setsar=1")
            video = write_loop(large, folder / "five.mp4", seconds=300)
            rate = 8 * video.stat().st_size / 300e6
            seconds = upload_to_metrics(video, folder)
            print(f"5 minutes of 1080p at {rate:.0f} Mbit/s, upload to metrics: {seconds:.0f} s")


if __name__ == "__main__":
    main()
