"""A glove session's motion metrics, for one repetition. Which there are depends on the device."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from surehand.glove.analysis.hands import HandPart, Hands, SensedHand
from surehand.glove.analysis.paper_features import window_means
from surehand.glove.channels import Channel
from surehand.glove.recording import Samples
from surehand.motion import definitions, kinematics
from surehand.motion.kinematics import Motion, speed_of
from surehand.motion.metric import Metric
from surehand.motion.smoothness import SLOWEST_RATE_HZ, log_dimensionless_jerk, sparc

LEAST_REPETITIONS = 3
_TOO_FEW = f"This needs at least {LEAST_REPETITIONS} repetitions."
_NO_MOVEMENT = "Too little movement was recorded."
_RANGE_IN_SPREADS = 2 * np.sqrt(2)
"""From crest to trough of a sine wave."""
_DURATION = replace(
    definitions.DURATION, label="Time per repetition", description="The median repetition's time."
)
_WHOLE_TIME = replace(
    definitions.DURATION, description="The whole attempt, from the start of the work to its end."
)


def time_metrics(durations_s: Sequence[float]) -> list[Metric]:
    median = float(np.median(durations_s)) if durations_s else None
    variation = None
    if len(durations_s) >= LEAST_REPETITIONS:
        variation = float(100 * np.std(durations_s, ddof=1) / np.mean(durations_s))
    return [
        _DURATION.measured(median, "s", otherwise="No repetitions were found."),
        definitions.TIME_VARIATION.measured(variation, "%", otherwise=_TOO_FEW),
    ]


def of_a_whole_attempt(metrics: Iterable[Metric]) -> list[Metric]:
    """The metrics of a single span, named for it, without those that compare repetitions."""
    between = (definitions.TIME_VARIATION.key, definitions.SHAPE_VARIATION.key)
    return [
        _WHOLE_TIME.measured(each.value, each.unit, otherwise=_NO_MOVEMENT)
        if each.key == _WHOLE_TIME.key
        else each
        for each in metrics
        if each.key not in between
    ]


def motion_metrics(session: Hands, *, rate_hz: float) -> list[Metric]:
    """Means over the repetitions. Counts and travel add up both hands, where there are two."""
    hands = session.hands
    repetitions = list(zip(*(hand.motions for hand in hands), strict=True))
    movements = _mean(sum(len(hand.movements) for hand in each) for each in repetitions)
    idle_s = _mean(kinematics.idle_time_s(each) for each in repetitions)
    return [
        definitions.MOVEMENTS.measured(movements, ""),
        *_travel(hands, rate_hz),
        definitions.IDLE_TIME.measured(idle_s, "s"),
        *_smoothness(hands[0].motions, rate_hz),
        definitions.SHAPE_VARIATION.measured(
            _shape_variation(session.relative_values), "%", otherwise=_TOO_FEW
        ),
        *(_both_hands(repetitions) if len(hands) == 2 else ()),
        *_speed_and_area(hands[0]),
    ]


def withheld_metrics(channels: Sequence[Channel], reason: str | None) -> list[Metric]:
    """The chief figures that these sensors would give, each with the reason for its absence."""
    kinds = {channel.kind for channel in channels}
    wanted = {
        definitions.MOVEMENTS: True,
        definitions.PATH_LENGTH: bool(kinds & {"position", "velocity"}),
        definitions.WRIST_TURNING: "gyroscope" in kinds,
        definitions.FINGER_TRAVEL: "bend" in kinds,
    }
    return [each.measured(None, "", otherwise=reason) for each, has in wanted.items() if has]


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(np.mean(known)) if known else None


def _travel(hands: Sequence[SensedHand], rate_hz: float) -> Iterator[Metric]:
    def length(paths: Sequence[Samples]) -> float:
        return float(np.mean([speed_of(path, rate_hz=rate_hz).sum() / rate_hz for path in paths]))

    def parts(kind: str) -> list[HandPart]:
        return [part for hand in hands for own, part in hand.parts.items() if own == kind]

    if places := parts("position") or parts("velocity"):
        unit = _path_unit(places[0])
        travels = [float(np.mean([motion.travel for motion in hand.motions])) for hand in hands]
        yield definitions.PATH_LENGTH.measured(sum(travels), unit)
        if len(places) == 2:
            yield definitions.DOMINANT_PATH_LENGTH.measured(travels[0], unit)
            yield definitions.NON_DOMINANT_PATH_LENGTH.measured(travels[1], unit)
    if wrists := parts("gyroscope"):
        turning = sum(length(wrist.paths) for wrist in wrists)
        yield definitions.WRIST_TURNING.measured(turning, _path_unit(wrists[0]))
    if fingers := parts("bend"):
        ranges = sum(length(part.relative_paths) for part in fingers) / _RANGE_IN_SPREADS
        yield definitions.FINGER_TRAVEL.measured(ranges, "ranges")
    if grips := parts("gripper"):
        cycles = sum(_cycles([path[:, 0] for path in grip.paths]) for grip in grips)
        yield definitions.GRASPS.measured(cycles, "")


def _path_unit(part: HandPart) -> str:
    return part.unit.removesuffix("/s") if part.unit else "sensor units"


def _cycles(openings: Sequence[Samples]) -> float:
    """Passes through the middle of the grip's range, with the quivering at either end left out."""
    closed, opened = np.percentile(np.concatenate(openings), [2, 98])
    margin = (opened - closed) / 4
    if margin <= 1e-9 * abs(opened):
        return 0
    passes = [
        np.abs(np.diff(each.clip(closed + margin, opened - margin))).sum() for each in openings
    ]
    return float(np.mean(passes) / (4 * margin))


def _smoothness(motions: Sequence[Motion], rate_hz: float) -> Iterator[Metric]:
    speeds = [np.trim_zeros(motion.speed) for motion in motions]
    # Jerk is a second difference, and is nought for anything shorter.
    speeds = [speed for speed in speeds if len(speed) > 2 and np.diff(speed, 2).any()]
    reason = _NO_MOVEMENT
    if rate_hz < 0.99 * SLOWEST_RATE_HZ:
        speeds, reason = [], f"Smoothness needs at least {SLOWEST_RATE_HZ} samples a second."
    arc = _mean(sparc(speed, rate_hz=rate_hz) for speed in speeds)
    jerk = _mean(log_dimensionless_jerk(speed, rate_hz=rate_hz) for speed in speeds)
    yield definitions.SMOOTHNESS.measured(arc, "", otherwise=reason)
    yield definitions.JERK.measured(jerk, "", otherwise=reason)


def _shape_variation(repetitions: Sequence[Samples]) -> float | None:
    if len(repetitions) < LEAST_REPETITIONS:
        return None
    windows = np.array([window_means(repetition) for repetition in repetitions])
    # Each repetition about its own mean, so that a drifting sensor does not count.
    windows -= windows.mean(axis=1, keepdims=True)
    between, total = windows.var(axis=0, ddof=1).mean(), np.mean(windows**2)
    return float(min(100, 100 * between / total)) if total else 0


def _both_hands(repetitions: Sequence[Sequence[Motion]]) -> Iterator[Metric]:
    share = _mean(kinematics.non_dominant_share(*hands) for hands in repetitions)
    together = _mean(kinematics.coordination(*hands) for hands in repetitions)
    yield definitions.NON_DOMINANT_SHARE.measured(share, "%", otherwise=_NO_MOVEMENT)
    yield definitions.COORDINATION.measured(together, "", otherwise=_NO_MOVEMENT)


def _speed_and_area(dominant: SensedHand) -> Iterator[Metric]:
    place = dominant.parts.get("position")
    if place is None or place.paths[0].shape[1] < 2:
        return
    speed = _mean(each.speed[each.moving].mean() for each in dominant.motions if each.moving.any())
    area = _mean(kinematics.working_area(path) for path in place.paths)
    yield definitions.SPEED.measured(speed, f"{_path_unit(place)}/s", otherwise=_NO_MOVEMENT)
    yield definitions.WORKING_AREA.measured(area, f"{_path_unit(place)}²")
