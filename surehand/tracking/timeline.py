"""What the player draws of a whole video: speeds, pauses, and where the hands worked."""

import math

import numpy as np

from surehand.arrays import Floats
from surehand.geometry.boxes import centres
from surehand.geometry.images import fit
from surehand.motion.attempts import Span
from surehand.motion.kinematics import pauses
from surehand.motion.trajectory import RATE_HZ, Lengths, Trajectories
from surehand.tracking.results import HANDS, VideoTimeline
from surehand.tracking.tracks import Tracks

LEAST_STEP = RATE_HZ // 10
MOST_STEPS = 3000
HEAT_CELLS = 32


def timeline_of(
    tracks: Tracks,
    trajectories: Trajectories,
    lengths: Lengths,
    *,
    task_s: Span | None,
    speed_factor: float,
) -> VideoTimeline:
    motions, row_s = trajectories.motions, 1 / RATE_HZ / speed_factor
    step = max(LEAST_STEP, math.ceil(len(motions[0].speed) / MOST_STEPS))
    dominant, non_dominant = (
        _means(motion.speed * width, step)
        for motion, width in zip(motions, lengths.widths, strict=True)
    )
    return VideoTimeline(
        step_s=step * row_s,
        dominant=dominant,
        non_dominant=non_dominant,
        unit=f"{lengths.unit}/s",
        pauses_s=[(round(r.start * row_s, 3), round(r.stop * row_s, 3)) for r in pauses(motions)],
        heat={hand: _heat(tracks, at, task_s, speed_factor) for at, hand in enumerate(HANDS)},
    )


def _means(speed: Floats, step: int) -> list[float | None]:
    blocks = np.append(speed, np.full(-len(speed) % step, np.nan)).reshape(-1, step)
    totals, counts = np.nansum(blocks, axis=1).tolist(), np.isfinite(blocks).sum(axis=1).tolist()
    return [round(total / n, 3) if n else None for total, n in zip(totals, counts, strict=True)]


def _heat(tracks: Tracks, hand: int, task_s: Span | None, factor: float) -> list[list[float]]:
    start_s, end_s = task_s or (0, math.inf)
    frames = tracks.seen[:, hand] & (tracks.time_s >= start_s) & (tracks.time_s <= end_s)
    x, y = centres(tracks.xyxy[frames, hand]).T
    seconds, _, _ = np.histogram2d(
        y,
        x,
        bins=fit(tracks.width, tracks.height, HEAT_CELLS)[::-1],
        range=[(0, tracks.height), (0, tracks.width)],
        weights=np.gradient(tracks.time_s)[frames] * factor,
    )
    cells: list[list[float]] = seconds.round(2).tolist()
    return cells
