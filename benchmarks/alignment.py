"""How often the search for an offset is right, wrong or gives up.

python benchmarks/alignment.py [VIDEO]

With a video, a second camera is imitated: a copy is mirrored, shrunk, cut to 15 frames a
second and tracked by itself.
"""

import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from surehand.glove.recording import Signals
from surehand.glove.simulation import simulate_lab
from surehand.tracking.alignment import FoundOffset, Speeds, find_offset, glove_speeds, hand_speeds
from surehand.tracking.tracks import Tracks

LENGTHS_S = (20, 40)
WRONG_S = 0.2


def show(name: str, trials: Iterable[tuple[FoundOffset, float | None]]) -> None:
    """Each trial comes with its true offset, or None where the two are unrelated."""
    results = list(trials)
    errors = [
        np.inf if truth is None else abs(match.offset_s - truth)
        for match, truth in results
        if match.offset_s is not None
    ]
    right = [error for error in errors if error <= WRONG_S]
    print(
        f"{name}: {len(results)} trials, {len(right)} right (within {max(right, default=0):.3f} s),"
        f" {len(errors) - len(right)} wrong, {len(results) - len(errors)} not found"
    )


def cut(speeds: Speeds, start_s: float, length_s: float) -> Speeds:
    kept = (speeds.time_s >= start_s) & (speeds.time_s < start_s + length_s)
    return Speeds(speeds.time_s[kept] - start_s, speeds.speed[kept])


def sensors(recording: Signals, which: slice) -> Speeds:
    values, channels = recording.values[:, which], recording.channels[which]
    return glove_speeds(replace(recording, values=values, channels=channels))


def simulated() -> None:
    recordings = [each.recording for each in simulate_lab(subjects=10, sessions=3, seed=77)]
    wrists = [sensors(each, slice(14, 17)) for each in recordings]
    fingers = [sensors(each, slice(0, 14)) for each in recordings]
    for length_s in LENGTHS_S:
        pairs = zip(wrists, fingers, strict=True)
        show(
            f"Simulated, {length_s} s of the fingers against the wrist",
            ((find_offset([wrist], cut(own, 11.37, length_s)), 11.37) for wrist, own in pairs),
        )
    show(
        "Simulated, two attempts at one task",
        ((find_offset([one], other), None) for one, other in combinations(fingers, 2)),
    )


def tracked(path: Path) -> Tracks:
    from surehand.detector.weights import STARTER
    from surehand.tracking.pipeline import analyse_video

    return analyse_video(path, name=path.name, weights=STARTER)[1]


def second_camera(source: Path, destination: Path) -> None:
    import av

    from surehand.video.io.decoding import VideoReader
    from surehand.video.io.encoding import write_h264

    video = VideoReader(source, name=source.name)
    size = video.info.width // 8 * 6, video.info.height // 8 * 6

    def frames() -> Iterator[av.VideoFrame]:
        for index, frame in enumerate(video.frames(size, "rgb24")):
            if index % round(video.info.frame_rate / 15) == 0:
                picture = np.ascontiguousarray(frame.to_ndarray()[:, ::-1], np.uint8)
                mirrored = av.VideoFrame.from_ndarray(picture, "rgb24").reformat(format="yuv420p")
                mirrored.pts, mirrored.time_base = frame.pts, frame.time_base
                yield mirrored

    write_h264(destination, frames(), size=size, frame_rate=15)


def filmed(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        second_camera(path, Path(folder) / "second.mp4")
        second = hand_speeds(tracked(Path(folder) / "second.mp4"))[0]
    first, end_s = hand_speeds(tracked(path)), second.time_s[-1]
    for length_s in LENGTHS_S:
        starts_s = np.arange(0, end_s - length_s, 3.1).tolist()
        show(
            f"Video, {length_s} s of the second camera",
            ((find_offset(first, cut(second, at, length_s)), at) for at in starts_s),
        )
    show(
        "Video, its beginning against the rest",
        (
            (find_offset([cut(each, 0, at) for each in first], cut(second, at, end_s)), None)
            for at in np.arange(15, end_s - 15, 3.1).tolist()
        ),
    )


if __name__ == "__main__":
    simulated()
    for argument in sys.argv[1:]:
        filmed(Path(argument))
