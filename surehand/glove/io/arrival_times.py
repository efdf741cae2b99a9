"""When samples were taken, from the times at which a radio or a busy computer delivered them.

Samples are taken at one pace and arrive late by a varying delay. A delay is made up for by a
burst; a loss is not, and so shows as a lasting rise in the least delay.
"""

import numpy as np
from numpy.typing import NDArray

from surehand.arrays import runs
from surehand.glove.recording import Samples

_WINDOW = 100
"""Samples among which one is expected to arrive with next to no delay."""
_LEAST_BURSTS = 20


def sample_times(arrivals: Samples, step: float) -> Samples | None:
    """Even times from 0, with gaps where samples were lost. `step` is their rough interval.

    None if the samples were not taken at one pace.
    """
    firsts = np.flatnonzero(np.diff(arrivals) > step / 2) + 1
    if len(firsts) < _LEAST_BURSTS:
        return None
    lasts = firsts - 1
    lag = max(1, min(len(lasts) // 8, 40))
    step = float(
        np.median((arrivals[lasts[lag:]] - arrivals[lasts[:-lag]]) / (lasts[lag:] - lasts[:-lag]))
    )
    for _ in range(2):
        numbers = _sample_numbers(arrivals, firsts, step)
        step = float(np.polyfit(numbers[lasts], arrivals[lasts], 1)[0])
    delays = arrivals[lasts] - numbers[lasts] * step
    if np.ptp(np.percentile(delays, [10, 90])) > 4 * np.median(np.diff(arrivals[lasts])):
        return None
    # Devices keep round intervals, and arrivals cannot tell one from a step so near it.
    rounded = float(f"{step:.2g}")
    return numbers * (rounded if abs(rounded - step) * numbers[-1] < step else step)


def _sample_numbers(arrivals: Samples, firsts: NDArray[np.intp], step: float) -> Samples:
    """Each row's place among all the samples that were taken, lost ones included."""
    numbers = np.arange(len(arrivals), dtype=np.float64)
    delays = arrivals - numbers * step
    waits = arrivals[firsts] - arrivals[firsts - 1]
    window = max(_WINDOW, 3 * int(np.diff(firsts).max()))
    least = max(2.5 * step, 0.75 * float(np.median(waits)))
    longest_delay = 1.5 * float(np.quantile(waits, 0.99, method="lower"))
    lost = np.zeros(len(arrivals))
    for first in firsts[waits > least].tolist():
        before = slice(max(0, first - window), first)
        # Losses that were found already are taken out, so that none is counted twice.
        made_up = (lost[before].sum() - np.cumsum(lost[before])) * step
        rise = delays[first : first + window].min() - (delays[before] + made_up).min()
        at_an_end = min(first, len(arrivals) - first) < window / 2
        if rise > (max(least, longest_delay) if at_an_end else least):
            lost[first] = round(rise / step)
    return numbers + np.cumsum(lost)


def without_stalls(ticks: Samples, step: float) -> Samples:
    """Spread out the rows that piled up behind a rare stall, if none of them was lost."""
    steps = np.diff(ticks)
    spread = ticks.copy()
    for first, after in runs(steps < step / 2).tolist():
        if first and after - first > 1 and steps[first - 1] > 2.5 * step:
            count = after - first + 1
            if ticks[after] - ticks[first - 1] < (count + 1.5) * step:
                spread[first - 1 : after + 1] = np.linspace(
                    ticks[first - 1], ticks[after], count + 1
                )
    return spread
