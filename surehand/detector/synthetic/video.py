"""A generated video of two gloved hands suturing. It shows that code runs, never its accuracy."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from surehand.detector.synthetic.hand_model import Pose, landmarks, turned
from surehand.detector.synthetic.hand_rendering import Colour, Look, Sprite, render_hand
from surehand.geometry.images import Image
from surehand.video.io.encoding import frame_of, write_h264

WIDTH, HEIGHT, FRAME_RATE = 640, 360, 30
PIXELS_PER_CM = 8.5
GRIPS = 5

_GLOVES: list[Colour] = [(232, 222, 195), (238, 236, 228), (150, 195, 235)]
_EDGE = cv2.BORDER_REPLICATE
_SLEEVE: Colour = (70, 120, 150)

# The camera faces the subject, so the right hand is on the left. Each stitch visits these
# places, as shares of the picture: approach, drive the needle, pull the thread, return.
_RIGHT_STITCH = [(0.31, 0.44), (0.37, 0.56), (0.34, 0.46), (0.19, 0.3), (0.27, 0.38)]
_LEFT_STITCH = [(0.68, 0.46), (0.64, 0.56), (0.76, 0.36), (0.7, 0.4)]


class HandPath(NamedTuple):
    is_right: bool
    centres: NDArray[np.float64]
    """(frames, 2): the middle of the hand's box, in pixels."""
    grips: NDArray[np.int64] | int = 0
    """From 0 to below `GRIPS`, for each frame or for all."""
    instrument_cm: float = 8


def write_demo_video(
    path: Path, *, seed: int, seconds: float, frame_rate: int = FRAME_RATE
) -> NDArray[np.float64]:
    """Write H.264 in MP4, and return the true boxes: (frames, right then left hand, xyxy)."""
    rng = np.random.default_rng(seed)
    time_s = np.arange(round(seconds * frame_rate)) / frame_rate
    hands = [
        HandPath(True, *_perform(_RIGHT_STITCH, time_s, rng)),
        HandPath(False, *_perform(_LEFT_STITCH, time_s, rng)),
    ]
    return film(path, hands, glove=seed, rng=rng, frame_rate=frame_rate)


def film(
    path: Path,
    hands: Sequence[HandPath],
    *,
    glove: int,
    rng: np.random.Generator,
    camera: NDArray[np.float64] | None = None,
    frame_rate: int = FRAME_RATE,
) -> NDArray[np.float64]:
    """Return the true boxes, (frames, hands, xyxy). A later hand passes in front of an earlier.

    `camera` is (frames, 2): how far the whole picture is shifted.
    """
    colour, bench = _GLOVES[glove % len(_GLOVES)], _bench(rng)
    placed = [
        _place(_grips(colour, hand.instrument_cm, is_right=hand.is_right), hand) for hand in hands
    ]

    def frames() -> Iterator[av.VideoFrame]:
        for index, in_frame in enumerate(zip(*placed, strict=True)):
            picture = bench.copy()
            for sprite, corner in in_frame:
                sprite.paste(picture, corner)
            if camera is not None:
                shift = np.column_stack([np.eye(2), camera[index]])
                cv2.warpAffine(picture.copy(), shift, (WIDTH, HEIGHT), picture, borderMode=_EDGE)
            yield frame_of(picture, index / frame_rate)

    write_h264(path, frames(), size=(WIDTH, HEIGHT), frame_rate=frame_rate)
    boxes = [[sprite.box + np.tile(corner, 2) for sprite, corner in hand] for hand in placed]
    return np.array(boxes).swapaxes(0, 1)


def _place(sprites: list[Sprite], hand: HandPath) -> list[tuple[Sprite, NDArray[np.int64]]]:
    """Each frame's sprite and the place of its corner."""
    return [
        (sprites[grip], (centre - sprites[grip].box.reshape(2, 2).mean(axis=0)).round().astype(int))
        for grip, centre in zip(
            np.broadcast_to(hand.grips, len(hand.centres)), hand.centres, strict=True
        )
    ]


@cache
def _grips(glove: Colour, instrument_cm: float, *, is_right: bool) -> list[Sprite]:
    """One hand at each step of closing on its instrument and turning its wrist."""
    look = Look(glove, _SLEEVE, instrument_cm=instrument_cm)
    sprites = []
    for grip in np.linspace(0, 1, GRIPS).tolist():
        curl = 0.22 + 0.14 * grip
        pose = Pose((curl, curl + 0.03, curl + 0.1, curl + 0.16), pinch=0.45 + 0.3 * grip)
        points = turned(landmarks(pose), roll=-12 - 10 * grip, pitch=0, heading=28)
        # With y running down the picture, the model as it stands appears as a left hand.
        points[:, 0] *= -1 if is_right else 1
        sprites.append(render_hand(points, look, pixels_per_cm=PIXELS_PER_CM))
    return sprites


def _perform(
    stitch: list[tuple[float, float]], time_s: NDArray[np.float64], rng: np.random.Generator
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Each frame's place and grip: minimum-jerk strokes between pauses."""
    places = (np.add(place, rng.normal(0, 0.008, 2)) * (WIDTH, HEIGHT) for place in cycle(stitch))
    here, start_s, strokes = next(places), 0.3, np.zeros(len(time_s))
    path = np.tile(here, (len(time_s), 1))
    while start_s < time_s[-1]:
        there, duration_s = next(places), rng.uniform(0.5, 0.9)
        phase = ((time_s - start_s) / duration_s).clip(0, 1)
        done = phase**3 * (10 - 15 * phase + 6 * phase**2)
        path += np.outer(done, there - here)
        strokes += done
        here, start_s = there, start_s + duration_s + rng.uniform(0.15, 0.5)
    return path, (np.abs(strokes % 2 - 1) * (GRIPS - 1)).round().astype(int)


def _bench(rng: np.random.Generator) -> Image:
    """A drape with a suturing pad, under one lamp."""
    folds = cv2.resize(rng.normal(0, 1, (5, 12)), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
    bench = (np.array([45, 105, 100]) * (1 + 0.05 * folds[..., None])).astype(np.uint8)
    cv2.rectangle(bench, (215, 205), (425, 320), (40, 44, 50), cv2.FILLED)
    cv2.rectangle(bench, (223, 212), (417, 313), (222, 160, 140), cv2.FILLED)
    cv2.ellipse(bench, (320, 262), (70, 3), 0, 0, 360, (140, 45, 50), cv2.FILLED, cv2.LINE_AA)
    for x in range(266, 320, 16):
        cv2.line(bench, (x, 252), (x + 2, 272), (25, 25, 45), 1, cv2.LINE_AA)
    y, x = np.mgrid[-1 : 1 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j]
    lit = bench * (1.05 - 0.18 * (x**2 + y**2))[..., None] + rng.normal(0, 1.5, bench.shape)
    return np.asarray(lit.clip(0, 255), np.uint8)
