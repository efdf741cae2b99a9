"""A glove file's signals, once they have been read."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.glove.channels import Channel

Samples = NDArray[np.float64]
Span = tuple[float, float]
"""Start and end, in seconds from the first row."""


@dataclass(frozen=True)
class Recording:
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


@dataclass(frozen=True)
class Take:
    """A recording with the repetitions in it that count."""

    recording: Recording
    repetitions: tuple[Span, ...]


def resolution(readings: Samples) -> float:
    """The sensor's smallest step, or 0 if it never changes.

    Resampling fills in values between steps, so it is judged from the values that are held.
    """
    same = np.diff(readings) == 0
    held = np.unique(readings[2:][same[1:] & same[:-1]])
    levels = held if len(held) > 3 else np.unique(readings)
    return float(np.diff(levels).min()) if len(levels) > 1 else 0.0


def runs(mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    """One row for each stretch where `mask` holds: its first index, and the one after its last."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
