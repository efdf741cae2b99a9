"""How fast the hand moves and how it is held, whatever the sensors' units, offsets and gains."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from surehand.glove.analysis.lead_sensors import choose_leads
from surehand.glove.channels import RATES
from surehand.glove.recording import Samples, Signals, noise_of, resolution
from surehand.glove.sensors import hands_unknown

RATE_HZ = 25
_SMOOTHING = np.hanning(9)[1:-1] / np.hanning(9).sum()
_LONGEST_GAP_S = 2.0
_LEAST_SIGNAL_TO_NOISE = 10
_HALF_WEIGHT = 100
"""A channel whose range is this many times its noise counts half."""
_STROKE_S = 0.3
"""Turns a rate into the distance that a typical stroke covers, to set it beside positions."""
_BURST, _SUSTAINED = 3, 0.03
"""The fastest that counts, in multiples of the speed that this share of the movement reaches."""
_ABOVE_NOISE = 4
_STILL = 0.15
"""Speed, in parts of a typical movement's."""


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

    @cached_property
    def typical_speed(self) -> float:
        return weighted_median(self.speed, self.speed**2)

    @cached_property
    def _noise_floor(self) -> float:
        return min(float(np.quantile(self.speed, 0.05)), self.typical_speed / 4)

    @cached_property
    def still(self) -> NDArray[np.bool_]:
        floor = self._noise_floor
        return self.speed < 1.5 * floor + _STILL * (self.typical_speed - floor)

    @cached_property
    def travel(self) -> Samples:
        """So far, strictly rising."""
        creep = 1e-6 * self.typical_speed
        return np.cumsum(np.where(self.still, creep, self.speed - self._noise_floor))


def weighted_median(values: Samples, weights: Samples) -> float:
    order = np.argsort(values)
    total = np.cumsum(weights[order])
    return float(values[order][np.searchsorted(total, total[-1] / 2)])


def measure_activity(recording: Signals) -> Activity:
    # Long gaps are shortened, so that the work depends on the samples and not on the clock.
    steps = np.minimum(np.diff(recording.time_s, prepend=0), _LONGEST_GAP_S)
    clock = np.cumsum(steps)
    grid = np.arange(0, clock[-1] + 1 / RATE_HZ, 1 / RATE_HZ)
    kinds = {channel.kind for channel in recording.channels}
    # Beside finger sensors, a channel of unknown kind is more likely a thermometer than a hand.
    skip_other = bool(kinds & {"bend", "position"})
    signals, is_rate = [], []
    # Spare sensors are left out, so that a fault in one changes no figure.
    everything = hands_unknown(recording.channels)
    for column in (
        range(len(recording.channels)) if everything else choose_leads([recording]).columns
    ):
        channel, values = recording.channels[column], recording.values[:, column]
        if channel.kind == "other" and skip_other:
            continue
        if (signal := _scaled(clock, values, grid)) is not None:
            signals.append(signal)
            is_rate.append(channel.kind in RATES)
    time_s = np.interp(grid, clock, recording.time_s)
    if not signals:
        nothing = np.zeros((len(grid), 0))
        return Activity(time_s, nothing, nothing, np.zeros(len(grid)))
    table, rates = np.column_stack(signals), np.array(is_rate)
    change = np.where(rates, table / _STROKE_S, np.gradient(table, axis=0) * RATE_HZ)
    speed = _smooth(np.sqrt(np.mean(change**2, axis=1)))
    return Activity(time_s, table, table[:, ~rates], _without_bursts(speed))


def _without_bursts(speed: Samples) -> Samples:
    """Shaking a glove off must not set a scale beside which all the work looks still."""
    stirring = np.count_nonzero(speed > _ABOVE_NOISE * np.quantile(speed, 0.05))
    rows = min(len(speed), max(RATE_HZ, round(_SUSTAINED * stirring)))
    return np.minimum(speed, _BURST * np.sort(speed)[-rows] or np.inf)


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
    noise = noise_of(means)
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
