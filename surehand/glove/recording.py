"""A glove file's signals, once they have been read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.glove.channels import Channel
from surehand.motion.attempts import Span

Samples = NDArray[np.float64]


@dataclass(frozen=True)
class Signals:
    time_s: Samples
    """Strictly rising from 0. It may jitter, and jumps where samples were dropped."""
    values: Samples
    """One row a sample and one column a channel; NaN where a reading is missing."""
    channels: tuple[Channel, ...]
    rate_hz: float
    warnings: tuple[str, ...] = ()
    marked_repetitions: tuple[Span, ...] = ()
    """Repetitions that the file or its device states, which need no finding."""
    clock_wraps_s: tuple[float, ...] = ()
    """Where the file's clock overflowed. No time was lost."""
    clock_restarts_s: tuple[float, ...] = ()
    """Where the file's clock began again. The time that passed there is unknown."""
    incomplete: bool = False
    """The recorder was cut off before it was told to stop."""
    ignored: tuple[Channel, ...] = ()
    """The sensor channels that the device has, but ignores."""


@dataclass(frozen=True)
class Take:
    """A recording with the repetitions in it that count."""

    recording: Signals
    repetitions: tuple[Span, ...]


def resolution(readings: Samples) -> float:
    """The sensor's smallest step, or 0 if it never changes.

    Resampling fills in values between steps, so it is judged from the values that are held.
    """
    levels = np.unique(readings)
    same = np.diff(readings) == 0
    holds = readings[2:][same[1:] & same[:-1]]
    held = np.unique(holds)
    # A fine signal that is clipped holds its limits too, but hardly anything between them.
    holds_between = np.sum((holds > levels[0]) & (holds < levels[-1]))
    if len(held) > 1 and (holds_between > 0.1 * len(readings) or len(holds) > 0.9 * len(readings)):
        return float(np.median(np.diff(held)))
    return float(np.diff(levels).min()) if len(levels) > 1 else 0.0


def noise_of(readings: Samples) -> float:
    """The standard deviation of a signal's white noise."""
    # For white noise, the lower quartile of the second differences is 0.78 deviations.
    return float(np.quantile(np.abs(np.diff(readings, 2)), 0.25) / 0.78)
