"""Jumps of a tracked position that no hand can make, and the path without them."""

import numpy as np
from scipy.ndimage import median_filter

from surehand.arrays import runs
from surehand.glove.recording import Samples

_TOP_SPEED = 4.0
"""Metres a second. Hands at a bench stay well under it."""
_TOP_SUDDEN_SPEED = 1.5
"""The same for a step that is `_SUDDEN` times as fast as those around it."""
_SUDDEN = 10
_LEAST_JUMP_M = 0.02
_USUAL_SPEED, _USUAL_REACH_M = 0.3, 0.15
"""They stand in for the unit, where that is not known."""
_AROUND_S = 0.6
_RINGING_STEPS = 3
"""A filter in the tracker or its software spreads a jump over this many steps on each side."""
_BRIEF_S = 0.25
_LONG_S = 3


def without_jumps(
    time_s: Samples, path: Samples, unit_m: float | None
) -> tuple[Samples, list[float]]:
    """The path, and the time of each jump that was taken out of it.

    Readings inside a jump, and a stretch beyond one that is brief or frozen, become NaN. A
    stretch that goes on moving, as after a magnetic tracker flips its hemisphere, is moved back.
    """
    rows = np.flatnonzero(np.isfinite(path).all(axis=1))
    times, points = time_s[rows], path[rows]
    scale = _metres_per_unit(times, points, unit_m) if len(rows) > 10 else None
    if not scale or not (jumps := _find_jumps(times, points * scale)):
        return path, []
    first, breaks = 0, []
    for before, after in jumps:
        points[before + 1 : after] = np.nan
        apart_m = np.linalg.norm(points[after] - points[before]) * scale
        if before == 0 and after > 1:
            points[0] = np.nan
            first = after
        elif apart_m > _TOP_SUDDEN_SPEED * (times[after] - times[before]):
            breaks.append((before, after))
    _join(times, points, first, breaks)
    mended = path.copy()
    mended[rows] = points
    return mended, [float(times[before]) for before, _ in jumps]


def _metres_per_unit(times: Samples, points: Samples, unit_m: float | None) -> float | None:
    speeds = np.linalg.norm(np.diff(points, axis=0), axis=1) / np.diff(times)
    if not speeds.any():
        return None
    brisk = float(np.quantile(speeds[speeds > 0], 0.95, method="lower"))
    if unit_m:
        # A wrong unit must not make a glitch of every step.
        return min(unit_m, _TOP_SPEED / 4 / brisk)
    reach = float(np.ptp(np.percentile(points, [2, 98], axis=0), axis=0).max())
    return 1 / max(brisk / _USUAL_SPEED, reach / _USUAL_REACH_M)


def _find_jumps(times: Samples, points_m: Samples) -> list[tuple[int, int]]:
    """For each, the last sound reading before it and the first after."""
    steps, intervals = np.linalg.norm(np.diff(points_m, axis=0), axis=1), np.diff(times)
    usual_s = float(np.median(intervals))
    speeds = steps / np.maximum(intervals, usual_s)
    fast = (speeds > _TOP_SUDDEN_SPEED) & (steps > _LEAST_JUMP_M)
    if not fast.any():
        return []
    width = int(np.clip(_AROUND_S / usual_s, 9, 99))
    around = median_filter(speeds, width, mode="mirror")
    jumping = fast & ((speeds > _TOP_SPEED) | (speeds > _SUDDEN * around))
    ringing = speeds > np.maximum(3 * around, _USUAL_SPEED)
    for _ in range(_RINGING_STEPS):
        jumping |= ringing & (np.convolve(jumping, [1, 1, 1], mode="same") > 0)
    jumps: list[tuple[int, int]] = []
    for before, after in runs(jumping).tolist():
        # A tracker that repeats its last reading while the sensor is lost jumps on finding it.
        floor = jumps[-1][1] if jumps else 0
        while before > floor and steps[before - 1] == 0:
            before -= 1
        if jumps and before == floor:
            before = jumps.pop()[0]
        jumps.append((before, after))
    return jumps


def _join(times: Samples, points: Samples, first: int, breaks: list[tuple[int, int]]) -> None:
    """Close each break by changing its shorter side, beginning with excursions that came back."""
    firsts = [first, *(after for _, after in breaks)]
    lasts = [*(before for before, _ in breaks), len(points) - 1]
    while len(firsts) > 1:
        lengths_s = times[lasts] - times[firsts]
        leaps = points[firsts[1:]] - points[lasts[:-1]]
        returns = np.pad(np.sum(leaps[1:] * leaps[:-1], axis=1) < 0, 1)
        index = int(np.argmin(np.where(returns, lengths_s / 4, lengths_s)))
        sides = [side for side in (index - 1, index + 1) if 0 <= side < len(firsts)]
        if lengths_s[index] > lengths_s[sides].max():
            index = int(np.argmin(lengths_s))
            sides = [side for side in (index - 1, index + 1) if 0 <= side < len(firsts)]
        if not returns[index]:
            sides = [max(sides, key=lambda side: lengths_s[side])]
        rows = slice(firsts[index], lasts[index] + 1)
        start = points[lasts[index - 1]] if index - 1 in sides else None
        end = points[firsts[index + 1]] if index + 1 in sides else None
        moved = _moved(times[rows], points[rows], start, end)
        beside = points[firsts[sides[0]] : lasts[sides[0]] + 1]
        # A long stretch that lies where its neighbour does was not displaced by the jump.
        if lengths_s[index] < _LONG_S or not 2 * _apart(moved, beside) >= _apart(
            points[rows], beside
        ):
            points[rows] = moved
        if np.isnan(points[firsts[index], 0]) and len(sides) == 1:
            del firsts[index], lasts[index]
            continue
        if end is not None:
            del lasts[index], firsts[index + 1]
        if start is not None:
            del lasts[index - 1], firsts[index]


def _apart(one: Samples, other: Samples) -> float:
    """Between the middles of two paths; NaN if the first has no readings."""
    if np.isnan(one).all():
        return np.nan
    return float(np.linalg.norm(np.nanmedian(one, axis=0) - np.nanmedian(other, axis=0)))


def _moved(times: Samples, stretch: Samples, start: Samples | None, end: Samples | None) -> Samples:
    """The stretch from `start` to `end`, where they are given; NaN if it is no hand's path."""
    ends = [(row, point) for row, point in ((0, start), (-1, end)) if point is not None]

    def apart(path: Samples) -> float:
        return max(float(np.linalg.norm(point - path[row])) for row, point in ends)

    extent = np.linalg.norm(np.nanmax(stretch, axis=0) - np.nanmin(stretch, axis=0))
    if times[-1] - times[0] <= _BRIEF_S or extent < 0.005 * apart(stretch):
        return np.full_like(stretch, np.nan)
    if apart(-stretch) < apart(stretch) / 2:
        stretch = -stretch
    shifts = [point - stretch[row] for row, point in ends]
    share = ((times - times[0]) / (times[-1] - times[0]))[:, None]
    moved: Samples = stretch + (1 - share) * shifts[0] + share * shifts[-1]
    return moved
