"""The metrics of two hands that a camera tracked."""

from dataclasses import dataclass

import numpy as np

from surehand.arrays import Floats
from surehand.motion import definitions, kinematics
from surehand.motion.definitions import Definition
from surehand.motion.kinematics import Motion
from surehand.motion.metric import Metric
from surehand.motion.sampling import low_pass, resample
from surehand.motion.smoothness import SLOWEST_RATE_HZ

RATE_HZ = 60
"""Every video is brought to this rate, so that its own frame rate does not count."""
CUTOFF_HZ = 2.5
MAX_GAP_S = 0.5
LEAST_COVERAGE = 0.5
LEAST_RATE_HZ = 4
"""With fewer frames a second than this, whole movements fall between them."""
_NO_MOVEMENT = "Too little movement was seen."


@dataclass(frozen=True)
class Lengths:
    """The unit in which lengths are reported, and each hand's width in it."""

    unit: str = "hand-widths"
    widths: tuple[float, float] = (1, 1)


HAND_WIDTHS = Lengths()


@dataclass(frozen=True)
class _Hand:
    name: str
    positions: Floats
    motion: Motion

    @property
    def problem(self) -> str | None:
        coverage = np.isfinite(self.motion.speed).sum() / max(len(self.motion.speed), 1)
        if coverage >= LEAST_COVERAGE:
            return None
        return (
            f"The {self.name} hand was in view for {int(100 * coverage)}% of the task, "
            f"and this needs {LEAST_COVERAGE:.0%}."
        )


class Trajectories:
    """Both hands' smoothed paths. Row `i` is at `i / RATE_HZ` seconds from the first sample."""

    def __init__(self, time_s: Floats, dominant_xy: Floats, non_dominant_xy: Floats) -> None:
        """Positions are in each hand's own widths, with NaN where it is unseen."""
        self._paths = [_smooth_path(time_s, xy) for xy in (dominant_xy, non_dominant_xy)]
        self._frame_rate = 1 / np.median(np.diff(time_s)) if len(time_s) > 1 else np.inf
        self.motions = [hand.motion for hand in self._hands(slice(None), HAND_WIDTHS)]

    def task(self, start_s: float | None = None, end_s: float | None = None) -> slice | None:
        """The rows between the times. A missing one is the first or the last movement, if any."""
        rows = len(self._paths[0])
        start = min(round((start_s or 0) * RATE_HZ), rows)
        stop = rows if end_s is None else min(round(end_s * RATE_HZ) + 1, rows)
        moving = self.motions[0].moving | self.motions[1].moving
        active = start + np.flatnonzero(moving[start : max(stop - 1, 0)])
        if not len(active):
            return slice(start, stop) if None not in (start_s, end_s) and stop > start + 1 else None
        return slice(
            int(active[0]) if start_s is None else start,
            int(active[-1]) + 2 if end_s is None else stop,
        )

    def metrics(
        self, task: slice | None, lengths: Lengths = HAND_WIDTHS, *, only_time: str = ""
    ) -> list[Metric]:
        """The same metrics always come back, in the same order.

        `only_time` is a reason to withhold everything but the duration.
        """
        both = main, other = self._hands(task or slice(None), lengths)
        motions, unit = (main.motion, other.motion), lengths.unit
        only_time = only_time or self._too_slow_for("Measuring movement", LEAST_RATE_HZ)

        def report(
            what: Definition, value: float | None, unit: str, *needs: _Hand, problem: str = ""
        ) -> Metric:
            reason = next((hand.problem for hand in needs if hand.problem), problem)
            if what is not definitions.DURATION:
                reason = only_time or reason
            return what.measured(None if reason else value, unit, otherwise=reason or _NO_MOVEMENT)

        duration_s = len(main.motion.speed) / RATE_HZ if task else None
        speeds = main.motion.speed[main.motion.moving]
        area = None if main.problem else kinematics.working_area(main.positions)
        coarse = self._too_slow_for("Smoothness", SLOWEST_RATE_HZ)
        share = kinematics.non_dominant_share(*motions)
        # One hand is enough to see when the task began and ended.
        return [
            report(definitions.DURATION, duration_s, "s", other if main.problem else main),
            report(definitions.PATH_LENGTH, sum(each.travel for each in motions), unit, *both),
            report(definitions.MOVEMENTS, sum(len(each.movements) for each in motions), "", *both),
            report(definitions.IDLE_TIME, kinematics.idle_time_s(motions), "s", *both),
            report(definitions.SPEED, speeds.mean() if len(speeds) else None, f"{unit}/s", main),
            report(definitions.SMOOTHNESS, main.motion.smoothness(), "", main, problem=coarse),
            report(definitions.DOMINANT_PATH_LENGTH, main.motion.travel, unit, main),
            report(definitions.NON_DOMINANT_PATH_LENGTH, other.motion.travel, unit, other),
            report(definitions.NON_DOMINANT_SHARE, share, "%", *both),
            report(definitions.COORDINATION, kinematics.coordination(*motions), "", *both),
            report(definitions.WORKING_AREA, area, f"{unit}²", main),
        ]

    def _hands(self, rows: slice, lengths: Lengths) -> list[_Hand]:
        hands = []
        names = "dominant", "non-dominant"
        for name, path, width in zip(names, self._paths, lengths.widths, strict=True):
            positions = path[rows] * width
            motion = kinematics.measure_motion(positions, rate_hz=RATE_HZ, scale=width)
            hands.append(_Hand(name, positions, motion))
        return hands

    def _too_slow_for(self, what: str, rate_hz: float) -> str:
        if self._frame_rate * 1.01 >= rate_hz:
            return ""
        return f"{what} needs at least {rate_hz} frames a second."


def _smooth_path(time_s: Floats, xy: Floats) -> Floats:
    time_s, first = np.unique(time_s, return_index=True)
    grid_s = np.arange(time_s[0], time_s[-1], 1 / RATE_HZ) if len(time_s) else time_s
    # In a time-lapse, frames themselves are further apart than any gap that is bridged.
    step_s = float(np.median(np.diff(time_s))) if len(time_s) > 1 else 0
    even = resample(time_s, xy[first], grid_s, max_gap_s=max(MAX_GAP_S, 1.5 * step_s))
    return low_pass(even, rate_hz=RATE_HZ, cutoff_hz=CUTOFF_HZ)
