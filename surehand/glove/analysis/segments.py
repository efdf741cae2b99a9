"""Repetitions cut out of their recordings, evenly sampled, and as if by a right-hander."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surehand.glove.analysis.dropouts import resting_values
from surehand.glove.analysis.lead_sensors import standing
from surehand.glove.channels import RATES, Channel
from surehand.glove.recording import Samples, Signals, Take, resolution
from surehand.motion.attempts import Span
from surehand.motion.sampling import resample

_RATE_HZ = 50
_LEAST_SAMPLES = 5
_LONGEST_TURN_S = 1.5
"""Across a longer gap a rate is taken to be at rest, since two noisy readings would add up."""
_MIRRORED_AXES = {"accelerometer": "y", "position": "y", "velocity": "y", "gyroscope": "xz"}
"""What a mirror reverses, for a sensor whose y axis runs across the hand."""


@dataclass(frozen=True)
class Segment:
    values: Samples
    """A column for each of the session's channels, with every gap bridged."""
    resting: Samples
    """Each channel's median over the whole recording: for a gyroscope, its bias."""


@dataclass(frozen=True)
class Segments:
    channels: tuple[Channel, ...]
    rate_hz: float
    whole: list[Segment]
    resolution: Samples
    """The smallest step that each channel was seen to take."""


def segment_repetitions(takes: Sequence[Take], *, left_handed: bool) -> Segments:
    """The takes must hold only repetitions whose gaps may be bridged."""
    channels = takes[0].recording.channels
    rate_hz = min(_RATE_HZ, *(take.recording.rate_hz for take in takes))
    reversed_axes = [
        left_handed and (channel.axis or "-") in _MIRRORED_AXES.get(channel.kind, "")
        for channel in channels
    ]
    whole = []
    for take in takes:
        table = take.recording.values
        resting = resting_values(table)
        # Mirrored about the resting value, since a sensor's zero may lie anywhere.
        table = np.where(reversed_axes, 2 * resting - table, table)
        for span in take.repetitions:
            values = _resampled(take.recording, table, resting, span, rate_hz)
            if values is not None:
                whole.append(Segment(values, resting))
    tables = np.concatenate([take.recording.values for take in takes])
    # A channel that never changes gets a step of 1, which keeps its rounding errors from counting.
    readings = (each[np.isfinite(each)] for each in tables.T)
    steps = [(resolution(each) if len(each) else 0) or 1 for each in readings]
    return Segments(channels, rate_hz, whole, np.array(steps, dtype=np.float64))


def other_hand_first(channels: Sequence[Channel]) -> list[int]:
    """The column order that swaps the hands, if the device records both alike."""
    order = list(range(len(channels)))
    ranked = sorted(order, key=lambda i: (channels[i].kind, standing(channels[i])))
    left, right = ([i for i in ranked if channels[i].side == side] for side in ("left", "right"))
    if [channels[i].kind for i in left] == [channels[i].kind for i in right]:
        for one, other in zip(left, right, strict=True):
            order[one], order[other] = other, one
    return order


def _resampled(
    recording: Signals, table: Samples, resting: Samples, span: Span, rate_hz: float
) -> Samples | None:
    time_s = recording.time_s
    start_s, end_s = max(span[0], 0), min(span[1], time_s[-1])
    grid_s = start_s + np.arange(int((end_s - start_s) * rate_hz) + 1) / rate_hz
    if len(grid_s) < _LEAST_SAMPLES:
        return None
    values = resample(time_s, np.nan_to_num(table), grid_s, max_gap_s=np.inf)
    for column, channel in enumerate(recording.channels):
        seen = ~np.isnan(table[:, column])
        if not seen.all() and seen.any():
            values[:, column] = np.interp(grid_s, time_s[seen], table[seen, column])
        if channel.kind in RATES:
            times_s = np.concatenate([[-1 / rate_hz], time_s[seen], [time_s[-1] + 1 / rate_hz]])
            after = np.searchsorted(times_s, grid_s)
            unseen = times_s[after] - times_s[after - 1] > max(_LONGEST_TURN_S, 2.5 / rate_hz)
            values[unseen, column] = resting[column]
    return values
