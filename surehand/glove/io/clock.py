"""From a file's time column to seconds that rise strictly."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.errors import InputError
from surehand.glove.io.arrival_times import sample_times, without_stalls
from surehand.glove.io.device import TimeUnit
from surehand.glove.recording import Samples

SECONDS: dict[TimeUnit, float] = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
_USUAL_RATES_HZ = (4, 600)
"""Less than a factor of 1,000, so that at most one unit puts a clock inside it."""
_EPOCH_S = (6e8, 4e9)
_OVERFLOWS = (
    60,
    3600,
    43_200,
    86_400,
    *(10**n for n in range(2, 10)),
    *(2**n for n in range(6, 33)),
)
_NEAR_STEPS = 8
_BURST_ROWS = 64


@dataclass(frozen=True)
class Clock:
    """In the column's own unit."""

    rows: NDArray[np.intp]
    """The table's rows that have a time, in order of time."""
    ticks: Samples
    """Strictly rising from 0, one for each of `rows`."""
    step: float
    """The mean interval between samples, apart from gaps."""
    origin: float
    wraps: tuple[float, ...] = ()
    restarts: tuple[float, ...] = ()
    warnings: tuple[str, ...] = ()


def join_parts(parts: Samples, unit: TimeUnit | None) -> Samples:
    """One value from columns such as hour, minute and second, in the last one's unit."""
    total = parts[:, -1].copy()
    size = 60.0 if unit == "s" else 1 / SECONDS.get(unit or "s", 1)
    for column in parts.T[-2::-1]:
        total += (column - np.nanmin(column)) * size
        size *= 60
    return total


def mend_clock(raw: Samples, *, name: str) -> Clock:
    rows = np.flatnonzero(~np.isnan(raw))
    warnings = []
    if np.sign(np.diff(raw[rows])).sum() < 0:
        rows = rows[::-1]
        warnings.append("The rows run from last to first, and were turned round.")
    steps = np.diff(raw[rows])
    if not np.any(steps > 0) or np.mean(steps < 0) > 0.2:
        raise InputError(
            f"The time column of {name} does not rise. Sort the rows by time, "
            "or ignore that column and enter the sampling rate."
        )
    near = _NEAR_STEPS * float(np.median(steps[steps > 0]))
    if np.mean(steps < _typical_step(raw[rows], _BURST_ROWS) / 4) > 0.3:
        near = max(near, 2 * float(np.quantile(steps, 0.99, method="lower")))
    rows = rows[~_strays(raw[rows], near)]
    if len(rows) < len(raw):
        warnings.append(f"Left out {len(raw) - len(rows)} row(s) with a missing or stray time.")

    ticks, wraps, restarts = _unwrap(raw[rows], near)
    wrap_rows, restart_rows = rows[wraps], rows[restarts]
    if np.any(np.diff(ticks) < 0):
        order = np.argsort(ticks, kind="stable")
        rows, ticks = rows[order], ticks[order]
        warnings.append("Some rows were out of order, and were sorted by time.")
    spread = _as_sampled(ticks - ticks[0])
    if np.mean(spread != ticks - ticks[0]) > 0.05:
        warnings.append("Rows that share a time, or arrived in bursts, were spread evenly.")
    steps = np.diff(spread)
    return Clock(
        rows=rows,
        ticks=spread,
        step=float(np.mean(steps[steps <= 4 * _typical_step(spread)])),
        origin=float(raw[rows[0]]),
        wraps=tuple(spread[np.isin(rows, wrap_rows)].tolist()),
        restarts=tuple(spread[np.isin(rows, restart_rows)].tolist()),
        warnings=tuple(warnings),
    )


def _strays(ticks: Samples, near: float) -> NDArray[np.bool_]:
    """Single times far from both neighbours, as a garbled or cut line gives."""
    strays = np.zeros(len(ticks), dtype=bool)
    if len(ticks) > 4:
        steps = np.diff(ticks)
        far = np.abs(steps) > near
        strays[1:-1] = far[:-1] & far[1:] & (np.abs(ticks[2:] - ticks[:-2]) <= near)
        strays[0] = far[0] and not far[1]
        strays[-1] = far[-1] and not far[-2]
    return strays


def _unwrap(ticks: Samples, near: float) -> tuple[Samples, list[int], list[int]]:
    """Continue the clock where it falls back: exactly after an overflow, else by one step."""
    wraps, restarts = [], []
    added = np.zeros(len(ticks))
    top = float(np.ptp(ticks))
    overflows = sorted(size * scale for size in _OVERFLOWS for scale in (1, 1e-3, 1e-6))
    for index in np.flatnonzero(np.diff(ticks) < -near) + 1:
        fall = ticks[index - 1] - ticks[index]
        fits = (size for size in overflows if size > top and 0 < size - fall <= near / 2)
        if overflow := next(fits, None):
            wraps.append(int(index))
        else:
            restarts.append(int(index))
        added[index] = overflow or fall + near / _NEAR_STEPS
    return ticks + np.cumsum(added), wraps, restarts


def _typical_step(ticks: Samples, rows: int = 16) -> float:
    """Measured over several samples, so that neither bursts nor rare gaps mislead it."""
    lag = max(1, min(rows, len(ticks) // 8))
    return float(np.median(ticks[lag:] - ticks[:-lag])) / lag


def _as_sampled(ticks: Samples) -> Samples:
    step = _typical_step(ticks, _BURST_ROWS)
    if np.mean(np.diff(ticks) <= step / 4) <= 0.3:
        return _spread(without_stalls(ticks, step))
    spread = _spread(ticks)
    low, high = np.percentile(np.diff(spread), [2, 98])
    sampled = sample_times(ticks, step) if high > 1.2 * low else None
    return spread if sampled is None else sampled


def _spread(ticks: Samples) -> Samples:
    """Give rows their own times where the clock is coarse, or stamped a burst on arrival."""
    steps = np.diff(ticks)
    least = _typical_step(ticks) / 4
    bursts = np.mean(steps <= least) > 0.3
    first = np.flatnonzero(np.append(True, steps > (least if bursts else 0)))
    if len(first) == len(ticks):
        return ticks
    counts = np.diff(first, append=len(ticks))
    paces = np.diff(ticks[first]) / counts[:-1]
    usual = float(np.median(paces[1:] if len(paces) > 1 else paces))
    paces = np.append(np.where(paces > 2 * usual, usual, paces), usual)
    starts = ticks[first]
    # A recording begins part of the way through its first tick.
    if counts[0] * usual < starts[1] < 1.5 * usual * counts.max():
        starts[0], paces[0] = starts[1] - counts[0] * usual, usual
    within = np.arange(len(ticks)) - np.repeat(first, counts)
    spread: Samples = np.repeat(starts, counts) + within * np.repeat(paces, counts) - starts[0]
    return spread


def unit_by_epoch(clock: Clock) -> TimeUnit | None:
    """The unit in which the clock is a date since 1970, at a rate that a glove could have."""
    for unit, seconds in SECONDS.items():
        if _EPOCH_S[0] < clock.origin * seconds < _EPOCH_S[1] and 1e-4 < clock.step * seconds < 1.5:
            return unit
    return None


def unit_by_rate(clock: Clock, rate_hz: float | None) -> TimeUnit | None:
    """The unit that gives about `rate_hz`, or a usual rate if that is not known."""
    low, high = (0.9 * rate_hz, 1.1 * rate_hz) if rate_hz else _USUAL_RATES_HZ
    return next((unit for unit, s in SECONDS.items() if low <= 1 / (clock.step * s) <= high), None)
