"""Channels that show nothing of the hand: dead, frozen, mostly lost, or a fixed origin."""

import numpy as np

from surehand.arrays import runs
from surehand.glove.analysis.dropouts import Dropouts, gaps_in, spread_of
from surehand.glove.recording import Samples, Signals
from surehand.glove.sensors import is_robot, vectors_of
from surehand.motion.attempts import Span

_FIXED = 0.02
"""A position with less than this share of another's reach is on the bench, and not on a hand."""


def frozen_span(time_s: Samples, readings: Samples) -> Span | None:
    """Where a sensor stopped for 5 s and a quarter of the recording, if it did."""
    same = np.diff(readings) == 0
    if not same.any():
        return None
    stills = runs(same)
    first, after = stills[np.argmax(np.ptp(stills, axis=1))]
    # Only a sensor whose noise shows in nearly every sample can be known to have frozen.
    noisy = np.count_nonzero(~same) > 0.8 * (len(same) - (after - first))
    long = time_s[after] - time_s[first] >= max(5, time_s[-1] / 4)
    return (time_s[first], time_s[after]) if noisy and long else None


def dead_columns(recording: Signals) -> set[int]:
    """A sensor that stopped only while the hand rested is not among them."""
    time_s, dropouts = recording.time_s, Dropouts(recording)
    # A robot's arm can be parked.
    can_freeze = not is_robot(recording.channels)
    dead = set(_fixed_positions(recording)) if can_freeze else set()
    for column, (channel, values) in enumerate(
        zip(recording.channels, recording.values.T, strict=True)
    ):
        missing = np.isnan(values)
        lost = [gap for gap in gaps_in(time_s, missing) if dropouts.is_long(gap)]
        lost_s = sum(end - start for start, end in dropouts.during_work(lost, channel.side))
        if missing.all() or lost_s > time_s[-1] / 2:
            dead.add(column)
        elif can_freeze:
            frozen = frozen_span(time_s[~missing], values[~missing])
            if not np.ptp(values[~missing]) or (
                frozen and dropouts.during_work([frozen], channel.side)
            ):
                dead.add(column)
    return dead


def _fixed_positions(recording: Signals) -> list[int]:
    channels = recording.channels
    vectors = [each for each in vectors_of(channels) if channels[each[0]].kind == "position"]
    spreads = [spread_of(recording.values[:, columns]) for columns in vectors]
    return [
        column
        for columns, own in zip(vectors, spreads, strict=True)
        if own.reach <= 8 * own.noise
        or any(
            own.reach < _FIXED * other.reach and channels[each[0]].unit == channels[columns[0]].unit
            for each, other in zip(vectors, spreads, strict=True)
        )
        for column in columns
    ]
