"""How fast the hand moves and how it is held, whatever the sensors' units, offsets and gains."""

from dataclasses import dataclass

import numpy as np

from surehand.glove.recording import Recording, Samples, resolution

RATE_HZ = 25
_SMOOTHING = np.hanning(9)[1:-1] / np.hanning(9).sum()
_LONGEST_GAP_S = 2.0
_LEAST_SIGNAL_TO_NOISE = 10
_HALF_WEIGHT = 100
"""A channel whose range is this many times its noise counts half."""
_STROKE_S = 0.3
"""Turns a rate into the distance that a typical stroke covers, to set it beside positions."""


@dataclass(frozen=True)
class Activity:
    """About RATE_HZ rows a second. Channels that hold only noise are left out."""

    time_s: Samples
    signals: Samples
    """Each channel in parts of its own range."""
    posture: Samples
    """The columns of `signals` that keep their value while the hand holds still."""
    speed: Samples
    """Ranges a second, as the root mean square over channels."""


def measure_activity(recording: Recording) -> Activity:
    # Long gaps are shortened, so that the work depends on the samples and not on the clock.
    steps = np.minimum(np.diff(recording.time_s, prepend=0), _LONGEST_GAP_S)
    clock = np.cumsum(steps)
    grid = np.arange(0, clock[-1] + 1 / RATE_HZ, 1 / RATE_HZ)
    kinds = {channel.kind for channel in recording.channels}
    # Beside finger sensors, a channel of unknown kind is more likely a thermometer than a hand.
    skip_other = bool(kinds & {"bend", "position"})
    signals, is_rate = [], []
    for channel, values in zip(recording.channels, recording.values.T, strict=True):
        if channel.kind == "other" and skip_other:
            continue
        if (signal := _scaled(clock, values, grid)) is not None:
            signals.append(signal)
            is_rate.append(channel.kind in ("gyroscope", "velocity"))
    time_s = np.interp(grid, clock, recording.time_s)
    if not signals:
        nothing = np.zeros((len(grid), 0))
        return Activity(time_s, nothing, nothing, np.zeros(len(grid)))
    table, rates = np.column_stack(signals), np.array(is_rate)
    change = np.where(rates, table / _STROKE_S, np.gradient(table, axis=0) * RATE_HZ)
    speed = _smooth(np.sqrt(np.mean(change**2, axis=1)))
    return Activity(time_s, table, table[:, ~rates], speed)


def _scaled(clock: Samples, values: Samples, grid: Samples) -> Samples | None:
    present = ~np.isnan(values)
    clock, values = clock[present], values[present]
    levels = np.diff(np.unique(values))
    if not len(levels) or len(grid) < len(_SMOOTHING):
        return None
    step, values = resolution(values), _without_spikes(values)
    bins = np.rint(clock * RATE_HZ).astype(np.intp)
    counts = np.bincount(bins)
    filled = counts > 0
    means = np.bincount(bins, values)[filled] / counts[filled]
    if len(means) < 3:
        return None
    signal = _smooth(np.interp(grid, np.bincount(bins, clock)[filled] / counts[filled], means))
    # For white noise, the lower quartile of the second differences is 0.78 deviations.
    noise = np.quantile(np.abs(np.diff(means, 2)), 0.25) / 0.78
    extent = np.ptp(signal)
    flickers = len(levels) < 4 and np.count_nonzero(np.diff(values)) > clock[-1]
    if flickers or extent <= _LEAST_SIGNAL_TO_NOISE * noise:
        return None
    noise = max(noise, step / 2)
    scaled: Samples = (signal - np.median(signal)) / (extent + _HALF_WEIGHT * noise)
    return scaled


def _without_spikes(values: Samples) -> Samples:
    """The median of each three neighbours."""
    padded = np.pad(values, 1, mode="reflect")
    return np.clip(values, np.minimum(padded[:-2], padded[2:]), np.maximum(padded[:-2], padded[2:]))


def _smooth(signal: Samples) -> Samples:
    padded = np.pad(signal, len(_SMOOTHING) // 2, mode="edge")
    return np.convolve(padded, _SMOOTHING, mode="valid").astype(np.float64)
