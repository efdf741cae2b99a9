"""Repetitions cut out of their recordings, evenly sampled, and as if by a right-hander."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surehand.glove.channels import Channel
from surehand.glove.recording import Recording, Samples, Span, Take, resolution
from surehand.motion.sampling import resample

_RATE_HZ = 50
_MAX_GAP_S = 0.25
_LEAST_SAMPLES = 5
_MIRRORED_AXES = {"accelerometer": "y", "position": "y", "velocity": "y", "gyroscope": "xz"}
"""What a mirror reverses, for a sensor whose y axis runs across the hand."""


@dataclass(frozen=True)
class Cut:
    values: Samples
    """A column for each of the session's channels, with no NaN."""
    resting: Samples
    """Each channel's median over the whole recording: for a gyroscope, its bias."""


@dataclass(frozen=True)
class Cuts:
    channels: tuple[Channel, ...]
    """Those that have readings through most of every recording."""
    rate_hz: float
    whole: list[Cut]
    """The repetitions with no gap in them."""
    resolution: Samples
    """The smallest step that each channel was seen to take."""


def cut_repetitions(takes: Sequence[Take], *, left_handed: bool) -> Cuts:
    channels = takes[0].recording.channels
    order = _other_hand_first(channels) if left_handed else list(range(len(channels)))
    tables = [take.recording.values[:, order] for take in takes]
    live = np.all([np.isfinite(table).mean(axis=0) > 0.5 for table in tables], axis=0)
    tables = [table[:, live] for table in tables]
    channels = tuple(channel for channel, alive in zip(channels, live, strict=True) if alive)
    rate_hz = min(_RATE_HZ, *(take.recording.rate_hz for take in takes))
    reversed_axes = [
        left_handed and (channel.axis or "-") in _MIRRORED_AXES.get(channel.kind, "")
        for channel in channels
    ]
    whole = []
    for take, table in zip(takes, tables, strict=True):
        resting = np.nanmedian(table, axis=0)
        # Mirrored about the resting value, since a sensor's zero may lie anywhere.
        table = np.where(reversed_axes, 2 * resting - table, table)
        for span in take.repetitions if channels else ():
            values = _cut(take.recording, table, span, rate_hz)
            if values is not None:
                whole.append(Cut(values, resting))
    # A channel that never changes gets a step of 1, which keeps its rounding errors from counting.
    steps = [resolution(each[np.isfinite(each)]) or 1 for each in np.concatenate(tables).T]
    return Cuts(channels, rate_hz, whole, np.array(steps))


def _other_hand_first(channels: Sequence[Channel]) -> list[int]:
    """The column order that swaps the hands, if the device records both alike."""
    order = list(range(len(channels)))
    left, right = ([i for i in order if channels[i].side == side] for side in ("left", "right"))
    if [channels[i].kind for i in left] == [channels[i].kind for i in right]:
        for one, other in zip(left, right, strict=True):
            order[one], order[other] = other, one
    return order


def _cut(recording: Recording, table: Samples, span: Span, rate_hz: float) -> Samples | None:
    time_s = recording.time_s
    max_gap_s = max(_MAX_GAP_S, 2.5 / recording.rate_hz)
    start_s, end_s = max(span[0], 0), min(span[1], time_s[-1])
    first, last = np.searchsorted(time_s, [start_s - max_gap_s, end_s + max_gap_s])
    # Counting rows first spares building a grid over a jump of the clock.
    if end_s - start_s > (last - first) * max_gap_s:
        return None
    grid_s = start_s + np.arange(int((end_s - start_s) * rate_hz) + 1) / rate_hz
    values = resample(time_s[first:last], table[first:last], grid_s, max_gap_s=max_gap_s)
    return values if len(values) >= _LEAST_SAMPLES and np.isfinite(values).all() else None
