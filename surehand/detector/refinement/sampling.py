"""The frames that a refinement works on: a bounded sample, with whole blocks held out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.detector.refinement.stills import NEAR_S
from surehand.detector.storage import written_whole
from surehand.detector.weights import TEACHER_INPUT_SIZE
from surehand.errors import InputError
from surehand.geometry.images import Image
from surehand.geometry.jpeg import from_jpeg, to_jpeg
from surehand.progress import Progress, ignore_progress, reporting
from surehand.video.io.decoding import VideoReader
from surehand.video.io.frame_sampling import image_at
from surehand.video.privacy.masking import Masker

FRAME_RATE = 5
MAX_BLOCKS = 40
BLOCK_S = 4.0
SHORT_BLOCK_S = 2.0
"""For footage too short to give ten full blocks."""
HOLD_OUT_ONE_IN = 5
MARGIN_S = 0.3
"""Left unused at each end of a held-out block, where it most resembles its neighbours."""

_COLUMNS = ("run", "held_out", "video", "time_s")


class Block(NamedTuple):
    video: int
    start_s: float
    end_s: float
    held_out: bool


@dataclass(frozen=True, eq=False)
class Frames:
    """Pictures in order of time, kept as JPEG so that the most there can be is about 50 MB."""

    jpegs: list[NDArray[np.uint8]]
    run: NDArray[np.int64]
    """Frames with the same number follow each other without a break."""
    held_out: NDArray[np.bool_]
    video: NDArray[np.int64]
    time_s: NDArray[np.float64]

    def __len__(self) -> int:
        return len(self.jpegs)

    def __getitem__(self, chosen: NDArray[np.int64]) -> Self:
        jpegs = [self.jpegs[index] for index in chosen]
        return type(self)(jpegs, *(getattr(self, column)[chosen] for column in _COLUMNS))

    def image(self, index: int) -> Image:
        return from_jpeg(self.jpegs[index].tobytes())

    def images(self, progress: Progress = ignore_progress) -> Iterator[Image]:
        return map(self.image, reporting(range(len(self)), progress))

    def split(self) -> tuple[Self, Self]:
        """The frames to train on, and those held out."""
        return self[np.flatnonzero(~self.held_out)], self[np.flatnonzero(self.held_out)]

    def spread(self, count: int) -> Self:
        return self[evenly(len(self), count)]

    def near(self, video: int, time_s: float) -> NDArray[np.bool_]:
        return np.asarray((self.video == video) & (np.abs(self.time_s - time_s) < NEAR_S))

    def varied(self, count: int) -> NDArray[np.int64]:
        """Indices: half are spread over time, and each other is the least like those before it."""
        looks = np.array([_thumbnail(jpeg) for jpeg in self.jpegs])
        spread = evenly(len(self), (count + 1) // 2)
        distance, chosen = np.full(len(self), np.inf), []
        for rank in range(min(count, len(self))):
            chosen.append(spread[rank] if rank < len(spread) else distance.argmax())
            distance = np.minimum(distance, np.abs(looks - looks[chosen[-1]]).mean(axis=1))
            distance[chosen[-1]] = -1
        return np.sort(chosen)

    def save(self, path: Path) -> None:
        with written_whole(path) as partial:
            np.savez(partial, *self.jpegs, **{name: getattr(self, name) for name in _COLUMNS})

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            jpegs = [stored[f"arr_{index}"] for index in range(len(stored["run"]))]
            return cls(jpegs, *(stored[column] for column in _COLUMNS))


def evenly(total: int, count: int) -> NDArray[np.int64]:
    """At most `count` evenly spaced indices below `total`."""
    return np.linspace(0, total - 1, min(count, total)).round().astype(np.int64)


def plan_blocks(durations_s: Sequence[float]) -> list[Block]:
    """Blocks spread over all the footage. A fifth is held out: whole videos, if there are five."""
    length_s = BLOCK_S if sum(d // BLOCK_S for d in durations_s) >= 10 else SHORT_BLOCK_S
    spans = [
        (video, index * length_s)
        for video, duration_s in enumerate(durations_s)
        for index in range(int((duration_s + 0.5 / FRAME_RATE) // length_s))
    ]
    if len(spans) < 2:
        raise InputError(
            f"There is too little video to learn from. Give at least {2 * SHORT_BLOCK_S:.0f} "
            "seconds, and better a few minutes."
        )
    spans = [spans[index] for index in evenly(len(spans), MAX_BLOCKS)]
    videos = [video for video, _ in spans]
    held_out = _every_fifth(np.arange(len(spans)))
    if len(set(videos)) >= HOLD_OUT_ONE_IN:
        by_video = _every_fifth(np.unique(videos, return_inverse=True)[1])
        # One very long or very short video would leave too little on one side.
        held_out = by_video if 0.1 <= by_video.mean() <= 0.4 else held_out
    return [
        Block(video, start_s, start_s + length_s, bool(held))
        for (video, start_s), held in zip(spans, held_out, strict=True)
    ]


def sample_frames(
    videos: Sequence[VideoReader], long_side: int, progress: Progress, masker: Masker | None = None
) -> Frames:
    """Frames in which the masks do not hold are left out.

    Blurred all around the tracked hands, they would teach that whatever is sharp is a hand.
    """
    blocks = plan_blocks([video.info.duration_s for video in videos])
    jpegs: list[NDArray[np.uint8]] = []
    rows = []
    out_of_view = 0
    for number, run in enumerate(_joined(blocks)):
        for time_s, whole in _images(videos[run.video], run, long_side):
            image = masker.mask_in_view(whole) if masker else whole
            if image is None:
                out_of_view += 1
                continue
            jpegs.append(np.frombuffer(to_jpeg(image), np.uint8))
            rows.append((number + out_of_view, run.held_out, run.video, time_s))
            progress(min(len(jpegs) / (len(blocks) * BLOCK_S * FRAME_RATE), 1))
    if all(held_out for _, held_out, *_ in rows):
        if out_of_view:
            raise InputError(
                "The camera set-up's masks blur all but the hands in these videos, so they cannot "
                "be learnt from. Choose videos that show its reference view."
            )
        raise InputError("Too little of the videos could be read. Copy them from the camera again.")
    return Frames(jpegs, *map(np.array, zip(*rows, strict=True)))


def masked_stills(
    video: VideoReader, times_s: Iterable[float], masker: Masker
) -> dict[float, bytes]:
    """JPEG files of sampled frames, made again. A time at which the masks do not hold has none."""
    images = ((at, image_at(video, at, TEACHER_INPUT_SIZE)) for at in sorted(times_s))
    masked = ((at, masker.mask_in_view(image)) for at, image in images)
    return {at: to_jpeg(image) for at, image in masked if image is not None}


def _thumbnail(jpeg: NDArray[np.uint8]) -> NDArray[np.float32]:
    small = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_REDUCED_COLOR_8))
    return np.asarray(cv2.resize(small, (16, 12), interpolation=cv2.INTER_AREA), np.float32).ravel()


def _every_fifth(ranks: NDArray[np.int64]) -> NDArray[np.bool_]:
    # Not the first or the last, where hands tend to be at rest or out of view.
    return np.asarray(ranks % HOLD_OUT_ONE_IN == min(2, ranks.max()))


def _joined(blocks: list[Block]) -> list[Block]:
    """Neighbouring blocks on the same side of the split, as one."""
    runs = blocks[:1]
    for block in blocks[1:]:
        last = runs[-1]
        if (last.video, last.held_out, last.end_s) == (block.video, block.held_out, block.start_s):
            runs[-1] = last._replace(end_s=block.end_s)
        else:
            runs.append(block)
    return runs


def _images(video: VideoReader, block: Block, long_side: int) -> Iterator[tuple[float, Image]]:
    margin_s = MARGIN_S if block.held_out else 0
    start_s, last_tick = block.start_s + margin_s, -1
    for time_s, image in video.images(long_side, start_s=start_s):
        if time_s >= block.end_s - margin_s:
            return
        tick = int((time_s - start_s) * FRAME_RATE + 1e-6)
        if tick > last_tick:
            last_tick = tick
            yield time_s, image
