"""The metrics of two hands that a camera followed."""

from dataclasses import dataclass

import numpy as np

from surehand.motion import definitions, kinematics
from surehand.motion.definitions import Definition
from surehand.motion.kinematics import Motion
from surehand.motion.metric import Metric
from surehand.motion.sampling import Floats, low_pass, resample
from surehand.motion.smoothness import SLOWEST_RATE_HZ

RATE_HZ = 60
"""Every video is brought to this rate, so that its own frame rate does not count."""
CUTOFF_HZ = 2.5
MAX_GAP_S = 0.5
LEAST_COVERAGE = 0.5
_NO_MOVEMENT = "Too little movement was seen."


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


def trajectory_metrics(
    time_s: Floats,
    dominant_xy: Floats,
    non_dominant_xy: Floats,
    *,
    unit: str,
    hand_width: float = 1,
) -> list[Metric]:
    """Measure the task, from the first movement of either hand to the last.

    Positions are in `unit`, with NaN where a hand is unseen; `hand_width` is a hand's width in
    that unit, and sets the thresholds. The same metrics always come back, in the same order.
    """
    paths = [_smooth_path(time_s, xy) for xy in (dominant_xy, non_dominant_xy)]

    def measure(path: Floats) -> Motion:
        return kinematics.measure_motion(path, rate_hz=RATE_HZ, scale=hand_width)

    active = np.flatnonzero(measure(paths[0]).moving | measure(paths[1]).moving)
    task = slice(active[0], active[-1] + 2) if len(active) else slice(None)
    main, other = (
        _Hand(name, path[task], measure(path[task]))
        for name, path in zip(("dominant", "non-dominant"), paths, strict=True)
    )
    both = (main, other)
    motions = (main.motion, other.motion)

    def report(
        definition: Definition, value: float | None, unit: str, *needs: _Hand, problem: str = ""
    ) -> Metric:
        reason = next((hand.problem for hand in needs if hand.problem), problem)
        return definition.measured(
            None if reason else value, unit, otherwise=reason or _NO_MOVEMENT
        )

    duration_s = len(main.motion.speed) / RATE_HZ if len(active) else None
    speeds = main.motion.speed[main.motion.moving]
    area = None if main.problem else kinematics.working_area(main.positions)
    # One hand is enough to see when the task began and ended.
    return [
        report(definitions.DURATION, duration_s, "s", other if main.problem else main),
        report(definitions.PATH_LENGTH, sum(each.travel for each in motions), unit, *both),
        report(definitions.MOVEMENTS, sum(len(each.movements) for each in motions), "", *both),
        report(definitions.IDLE_TIME, kinematics.idle_time_s(motions), "s", *both),
        report(definitions.SPEED, speeds.mean() if len(speeds) else None, f"{unit}/s", main),
        report(definitions.SMOOTHNESS, main.motion.smoothness(), "", main, problem=_slow(time_s)),
        report(definitions.DOMINANT_PATH_LENGTH, main.motion.travel, unit, main),
        report(definitions.NON_DOMINANT_PATH_LENGTH, other.motion.travel, unit, other),
        report(definitions.NON_DOMINANT_SHARE, kinematics.non_dominant_share(*motions), "%", *both),
        report(definitions.COORDINATION, kinematics.coordination(*motions), "", *both),
        report(definitions.WORKING_AREA, area, f"{unit}²", main),
    ]


def _smooth_path(time_s: Floats, xy: Floats) -> Floats:
    time_s, first = np.unique(time_s, return_index=True)
    grid_s = np.arange(time_s[0], time_s[-1], 1 / RATE_HZ) if len(time_s) else time_s
    even = resample(time_s, xy[first], grid_s, max_gap_s=MAX_GAP_S)
    return low_pass(even, rate_hz=RATE_HZ, cutoff_hz=CUTOFF_HZ)


def _slow(time_s: Floats) -> str:
    if len(time_s) < 2 or np.median(np.diff(time_s)) <= 1.01 / SLOWEST_RATE_HZ:
        return ""
    return f"Smoothness needs at least {SLOWEST_RATE_HZ} frames a second."
