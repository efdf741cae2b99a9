"""Faults in a recording that a reader of its report should know of."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from surehand.glove.channels import Channel
from surehand.glove.recording import Recording, Samples, resolution, runs
from surehand.values import Value

QualityKind = Literal[
    "dead", "saturated", "gappy", "dropped_samples", "clock_wrap", "clock_restart", "incomplete"
]

_HARMFUL_GAP_S = 0.25
"""About the shortest stroke of a hand: a longer gap may hide a whole one."""
_HARMFUL_SHARE = 0.05
_LEAST_LEVELS = 30
"""A sensor that spans fewer steps than this meets its extreme value often by chance."""
_CONVERTER_LIMITS = {
    sign * 2**bits + end for bits in (8, 10, 12, 15, 16) for sign, end in ((1, -1), (-1, 0))
}


class QualityFinding(Value):
    kind: QualityKind
    channel: str | None = None
    message: str
    start_s: float | None = None
    end_s: float | None = None
    """With `start_s`, the longest stretch that has the fault."""
    blocks_score: bool


def check_quality(recording: Recording) -> list[QualityFinding]:
    findings = [*_clock_findings(recording), *_dropped_samples(recording)]
    for channel, values in zip(recording.channels, recording.values.T, strict=True):
        present = ~np.isnan(values)
        time_s, readings = recording.time_s[present], values[present]
        if dead := _dead(channel, time_s, readings):
            findings.append(dead)
        elif saturated := _saturated(channel, time_s, readings):
            findings.append(saturated)
        if present.any() and not present.all():
            findings.append(_gappy(channel, recording.time_s, values))
    return findings


def _clock_findings(recording: Recording) -> Iterator[QualityFinding]:
    if recording.incomplete:
        end_s = float(recording.time_s[-1])
        yield QualityFinding(
            kind="incomplete",
            message=f"The recording was cut off after {end_s:.1f} s. Record the session again.",
            start_s=end_s,
            end_s=end_s,
            blocks_score=True,
        )
    if restarts := recording.clock_restarts_s:
        yield QualityFinding(
            kind="clock_restart",
            message=f"The clock restarted {len(restarts)} time(s), first at {restarts[0]:.1f} s. "
            "The time lost is unknown. Check the glove's power and cable.",
            start_s=restarts[0],
            end_s=restarts[0],
            blocks_score=True,
        )
    if wraps := recording.clock_wraps_s:
        yield QualityFinding(
            kind="clock_wrap",
            message=f"The clock wrapped round {len(wraps)} time(s), first at {wraps[0]:.1f} s. "
            "It was continued exactly, and no time was lost.",
            start_s=wraps[0],
            end_s=wraps[0],
            blocks_score=False,
        )


def _dropped_samples(recording: Recording) -> Iterator[QualityFinding]:
    time_s = recording.time_s
    steps = np.diff(time_s)
    usual = np.median(steps)
    # On a clock that jitters, a late sample is not a lost one: a short step makes up for it.
    jitter = usual - np.quantile(steps, 0.02)
    gaps = steps > 1.5 * usual + 2 * jitter
    if not gaps.any():
        return
    lost = int(np.rint(steps[gaps] / usual - 1).sum())
    longest = int(np.argmax(steps))
    yield QualityFinding(
        kind="dropped_samples",
        message=f"About {lost} sample(s) were dropped in {gaps.sum()} gap(s). "
        f"The longest lasts {steps[longest]:.2f} s, from {time_s[longest]:.1f} s.",
        start_s=time_s[longest],
        end_s=time_s[longest + 1],
        blocks_score=bool(
            steps[longest] - usual > _HARMFUL_GAP_S or lost > 2 * _HARMFUL_SHARE * len(time_s)
        ),
    )


def _dead(channel: Channel, time_s: Samples, readings: Samples) -> QualityFinding | None:
    changes = np.flatnonzero(np.diff(readings))
    start_s = end_s = None
    if not len(changes):
        state = f"stays at {readings[0]:g}" if len(readings) else "has no readings"
    else:
        # Only a sensor whose noise shows in nearly every sample can be known to have frozen.
        first, after = max(runs(np.diff(readings) == 0), key=np.ptp, default=(0, 0))
        start_s, end_s = time_s[first], time_s[after]
        noisy = len(changes) > 0.8 * (len(readings) - 1 - (after - first))
        if not noisy or end_s - start_s < max(5, time_s[-1] / 4):
            return None
        state = f"is frozen from {start_s:.1f} s to {end_s:.1f} s"
    return QualityFinding(
        kind="dead",
        channel=channel.name,
        message=f"{channel.name} {state}. Check the sensor, or ignore it in the device.",
        start_s=start_s,
        end_s=end_s,
        blocks_score=_is_scored(channel),
    )


def _saturated(channel: Channel, time_s: Samples, readings: Samples) -> QualityFinding | None:
    """A hand never holds quite the same posture twice; a clipped sensor stops at one value."""
    step, extent = resolution(readings), np.ptp(readings)
    if extent < _LEAST_LEVELS * step or channel.kind == "gripper":
        return None
    for limit in (readings.max(), readings.min()):
        distance = np.abs(readings - limit)
        share, share_beside = np.mean(distance == 0), np.mean(distance <= 5 * step)
        if share < max(0.01, 5 / len(readings)) or share < 0.6 * share_beside:
            continue
        approaches = runs(distance < max(extent / 20, 5 * step))
        hits = sum(distance[first:after].min() == 0 for first, after in approaches)
        # A noiseless signal, as some devices give, returns to its resting value exactly.
        at_rest = distance[0] == distance[-1] == 0
        clipped = hits >= max(3, len(approaches) / 2) and not at_rest
        if clipped or limit in _CONVERTER_LIMITS:
            first, after = max(runs(distance == 0), key=np.ptp)
            return QualityFinding(
                kind="saturated",
                channel=channel.name,
                message=f"{channel.name} is stuck at its limit of {limit:g} in {share:.0%} of "
                "the samples. Widen the sensor's range, or refit the glove.",
                start_s=time_s[first],
                end_s=time_s[after - 1],
                blocks_score=_is_scored(channel) and bool(share > _HARMFUL_SHARE),
            )
    return None


def _gappy(channel: Channel, time_s: Samples, values: Samples) -> QualityFinding:
    missing = np.isnan(values)
    first, after = max(runs(missing), key=np.ptp)
    start_s, end_s = time_s[first], time_s[min(after, len(time_s) - 1)]
    harmful = end_s - start_s > _HARMFUL_GAP_S or missing.mean() > 2 * _HARMFUL_SHARE
    return QualityFinding(
        kind="gappy",
        channel=channel.name,
        message=f"{channel.name} lacks {missing.sum()} of {len(values)} readings, for up to "
        f"{end_s - start_s:.2f} s at a time. Check its connection.",
        start_s=start_s,
        end_s=end_s,
        blocks_score=_is_scored(channel) and bool(harmful),
    )


def _is_scored(channel: Channel) -> bool:
    """A steady thermometer is no fault; a column that may be a finger is."""
    return channel.kind != "other" or channel.name.startswith("column_")
