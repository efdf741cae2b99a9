"""What one hand did: when it moved, how far, and in how many separate movements.

A hand is a smoothed, evenly sampled point in any space: a place in a picture, the angles of a
wrist, or the bends of all fingers. Thresholds are multiples of a `scale` in that space.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.signal import find_peaks

from surehand.arrays import Floats, Mask
from surehand.motion.sampling import stretches, whole_rows
from surehand.motion.smoothness import sparc

STILL_SPEED = 0.3
"""Scales a second below which a hand is still."""
MOVEMENT_SPEED = 0.5
"""Scales a second by which a peak of speed must stand out to be a movement of its own."""
LEAST_REACH = 0.2
"""Scales that a hand must get from where it was: jitter is fast, but goes nowhere."""
LEAST_IDLE_S = 0.5
_PEAK_WINDOW_S = 20


@dataclass(frozen=True)
class Motion:
    speed: Floats
    """Zero while the hand is still, and NaN while it is unseen."""
    rate_hz: float
    travel: float
    movements: list[slice]
    """Each peak of speed, from the lull before it to the lull after."""

    @property
    def moving(self) -> Mask:
        return self.speed > 0

    def smoothness(self) -> float | None:
        """Mean SPARC of the movements; None if there are none."""
        arcs = [sparc(self.speed[each], rate_hz=self.rate_hz) for each in self.movements]
        return float(np.mean(arcs)) if arcs else None


def speed_of(positions: Floats, *, rate_hz: float) -> Floats:
    """The speed over each step, so one value fewer than there are positions."""
    speed: Floats = np.linalg.norm(np.diff(positions, axis=0), axis=1) * rate_hz
    return speed


def measure_motion(positions: Floats, *, rate_hz: float, scale: float) -> Motion:
    """A still stretch adds only the straight line from its start to its end, so slow drift is
    travel and jitter is not. Nothing is counted while the hand is unseen."""
    raw = speed_of(positions, rate_hz=rate_hz)
    speed = np.where(np.isnan(raw), np.nan, 0)
    movements: list[slice] = []
    for run in stretches(raw > STILL_SPEED * scale):
        reach = np.linalg.norm(np.ptp(positions[run.start : run.stop + 1], axis=0))
        if reach >= LEAST_REACH * scale:
            speed[run] = raw[run]
            movements += _split_at_lulls(raw[run] / scale, run.start, rate_hz)
    drift = sum(
        float(np.linalg.norm(positions[run.stop] - positions[run.start]))
        for run in stretches(speed == 0)
    )
    return Motion(speed, rate_hz, float(np.nansum(speed)) / rate_hz + drift, movements)


def _split_at_lulls(speed: Floats, first: int, rate_hz: float) -> list[slice]:
    """The movements in a stretch from one standstill to the next, which begins at row `first`."""
    if speed.max() < MOVEMENT_SPEED:
        return []
    from_rest = np.concatenate([[0], speed, [0]])
    peaks, _ = find_peaks(from_rest, prominence=MOVEMENT_SPEED, wlen=_PEAK_WINDOW_S * rate_hz)
    lulls = [peak + int(speed[peak:later].argmin()) for peak, later in pairwise(peaks - 1)]
    return [slice(first + start, first + stop) for start, stop in pairwise([0, *lulls, len(speed)])]


def pauses(motions: Sequence[Motion]) -> list[slice]:
    """Stretches of half a second or more in which every hand is seen to be still."""
    still = np.all([motion.speed == 0 for motion in motions], axis=0)
    rate_hz = motions[0].rate_hz
    return [run for run in stretches(still) if (run.stop - run.start) / rate_hz >= LEAST_IDLE_S]


def idle_time_s(motions: Sequence[Motion]) -> float:
    return float(sum((run.stop - run.start) / motions[0].rate_hz for run in pauses(motions)))


def non_dominant_share(dominant: Motion, non_dominant: Motion) -> float | None:
    """The non-dominant hand's part of all travel, in per cent; None if neither hand moved."""
    if not (dominant.moving.any() or non_dominant.moving.any()):
        return None
    return 100 * non_dominant.travel / (dominant.travel + non_dominant.travel)


def coordination(dominant: Motion, non_dominant: Motion) -> float | None:
    """Correlation of the hands' speeds while both are seen; None unless both moved."""
    speeds = np.column_stack([dominant.speed, non_dominant.speed])
    speeds = speeds[whole_rows(speeds)].T
    if not speeds.size or not np.ptp(speeds, axis=1).all():
        return None
    return float(np.asarray(np.corrcoef(speeds))[0, 1])


def working_area(positions: Floats) -> float:
    """Area of the ellipse that holds 95% of normally spread positions, in their widest plane."""
    covariance = np.atleast_2d(np.cov(positions[whole_rows(positions)].T))
    variances = np.abs(np.linalg.eigvalsh(covariance))[-2:]
    return float(np.pi * -2 * np.log(0.05) * np.sqrt(variances.prod()))
