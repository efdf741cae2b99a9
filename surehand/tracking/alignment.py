"""The offset between two records of the same movement, from when the hands were busy in each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.arrays import Floats
from surehand.geometry.boxes import centres, sizes
from surehand.glove.analysis.activity import measure_activity
from surehand.glove.recording import Signals
from surehand.tracking.tracks import Tracks

RATE_HZ = 25
LEAST_OVERLAP_S = 10
LONGEST_S = 4 * 3600
_LONGEST_GAP_S = 0.5
_JITTER_S = 0.3
_TREND_S = 3
"""Slower changes, such as beginning and ending, look alike in any two attempts."""
_PEAK_S = 0.6
"""Nearer than this to the best offset, another is the same answer and no rival."""
_LEAST_CORRELATION = 0.3
_ABOVE_CHANCE = 2.5
_ABOVE_RIVAL = 3
"""Both in standard errors of a correlation."""


@dataclass(frozen=True)
class Speeds:
    """How fast something moved, in any unit; NaN where that is unknown."""

    time_s: Floats
    """Real seconds from the start of its file."""
    speed: Floats


@dataclass(frozen=True)
class FoundOffset:
    offset_s: float | None = None
    """How long after the reference the other file starts."""
    reason: str | None = None
    """Why there is no offset."""


def hand_speeds(tracks: Tracks, *, speed_factor: float = 1) -> list[Speeds]:
    """Both hands together, then each alone, since a glove or a camera may follow only one."""
    time_s = tracks.time_s * speed_factor
    each = [_hand_speed(time_s, tracks.xyxy[:, hand], tracks.seen[:, hand]) for hand in range(2)]
    both = np.where(np.isnan(each).all(axis=0), np.nan, np.nansum(each, axis=0))
    return [Speeds(time_s, speed) for speed in (both, *each)]


def glove_speeds(recording: Signals) -> Speeds:
    activity = measure_activity(recording)
    return Speeds(activity.time_s, activity.speed)


def find_offset(references: Sequence[Speeds], other: Speeds) -> FoundOffset:
    """Cross-correlate `other` with each view of the reference, and keep the clearest peak.

    It must stand out from what chance gives over that many offsets, and from the next best peak.
    The two clocks are taken to run at the same rate.
    """
    if max(each.time_s[-1] for each in (*references, other)) > LONGEST_S:
        return FoundOffset(reason=f"One of the files covers more than {LONGEST_S // 3600} hours.")
    theirs = _rhythm(other)
    curves = [_correlate(_rhythm(reference), theirs) for reference in references]
    correlation, independent = max(curves, key=lambda curve: _evidence(*curve).max())
    if not independent.any():
        return FoundOffset(
            reason=f"Both files must show at least {LEAST_OVERLAP_S} s of moving hands."
        )

    evidence = _evidence(correlation, independent)
    best = int(evidence.argmax())
    chance = np.sqrt(2 * np.log(1 + np.count_nonzero(independent) / (_JITTER_S * RATE_HZ)))
    if correlation[best] < _LEAST_CORRELATION or evidence[best] < chance + _ABOVE_CHANCE:
        return FoundOffset(reason="The movement in the two files does not match at any offset.")

    # A rival is judged as if it overlapped as much: one repetition on, it always overlaps less.
    is_rival = (np.abs(np.arange(len(evidence)) - best) > _PEAK_S * RATE_HZ) & (evidence > chance)
    rival = _evidence(correlation[is_rival], independent[best]).max(initial=chance)
    if rival > chance and evidence[best] - rival < _ABOVE_RIVAL:
        return FoundOffset(
            reason="The movement repeats, so that several offsets fit about equally well."
        )
    return FoundOffset(offset_s=round((_summit(correlation, best) - len(theirs) + 1) / RATE_HZ, 3))


def _hand_speed(time_s: Floats, xyxy: NDArray[np.float32], seen: NDArray[np.bool_]) -> Floats:
    """In the hand's widths, over a span long enough that a box's jitter adds little."""
    if seen.sum() < 2:
        return np.full(len(time_s), np.nan)
    places = centres(xyxy[seen]) / max(np.median(sizes(xyxy[seen]).min(axis=1)), 1)
    travel = [
        _sample(time_s[seen], axis, time_s + _JITTER_S / 2)
        - _sample(time_s[seen], axis, time_s - _JITTER_S / 2)
        for axis in places.T
    ]
    speed: Floats = np.hypot(*travel) / _JITTER_S
    return speed


def _sample(time_s: Floats, values: Floats, at_s: Floats) -> Floats:
    """Interpolated, and NaN beyond the ends and in long gaps."""
    gap_s = np.diff(time_s, prepend=-np.inf, append=np.inf)[np.searchsorted(time_s, at_s)]
    return np.where(gap_s <= _LONGEST_GAP_S, np.interp(at_s, time_s, values), np.nan)


def _rhythm(speeds: Speeds) -> Floats:
    """Evenly sampled, with the trend removed and the fastest moments tamed."""
    grid_s = np.arange(0, speeds.time_s[-1] + 1 / RATE_HZ, 1 / RATE_HZ)
    level = np.sqrt(_sample(speeds.time_s, speeds.speed, grid_s))
    known = ~np.isnan(level)
    if known.sum() < LEAST_OVERLAP_S * RATE_HZ:
        return np.full(len(level), np.nan)
    level = np.minimum(level, np.nanquantile(level, 0.98))
    window = np.hanning(_TREND_S * RATE_HZ)
    weight = np.maximum(np.convolve(known, window, "same"), 1e-9)
    rhythm: Floats = level - np.convolve(np.nan_to_num(level), window, "same") / weight
    return rhythm


def _correlate(ours: Floats, theirs: Floats) -> tuple[Floats, Floats]:
    """At every lag: the correlation where both are known, and how many independent samples that
    rests on. Both are zero where the two overlap too little, or one is still."""
    known = [~np.isnan(each) for each in (ours, theirs)]
    ours, theirs = np.nan_to_num(ours), np.nan_to_num(theirs)
    overlap = _slide(known[0] * 1.0, known[1] * 1.0).round()
    energy = _slide(ours**2, known[1] * 1.0), _slide(known[0] * 1.0, theirs**2)
    usable = (overlap >= LEAST_OVERLAP_S * RATE_HZ) & (np.minimum(*energy) > 1e-6)
    correlation, independent = np.zeros((2, len(overlap)))
    if usable.any():
        correlation[usable] = _slide(ours, theirs)[usable] / np.sqrt(np.prod(energy, 0)[usable])
        # Stillness says nothing, so a sample counts by its energy, as in Kish's effective size.
        fourth = _slide(ours**2, theirs**2)[usable]
        busy = np.minimum(overlap[usable], np.prod(energy, 0)[usable] / np.maximum(fourth, 1e-12))
        independent[usable] = busy / _samples_alike(ours, theirs)
    return correlation, independent


def _slide(ours: Floats, theirs: Floats) -> Floats:
    """`np.correlate` in full, by FFT, since that one's time grows with the square."""
    length = len(ours) + len(theirs) - 1
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(ours, size) * np.fft.rfft(theirs[::-1], size), size)[:length]


def _samples_alike(ours: Floats, theirs: Floats) -> float:
    """How many neighbouring samples are worth one independent one, by Bartlett's formula."""
    lags = range(1, _TREND_S * RATE_HZ)
    a, b = ([each[lag:] @ each[:-lag] / (each @ each) for lag in lags] for each in (ours, theirs))
    return max(1 + 2 * float(np.dot(a, b)), 1)


def _evidence(correlation: Floats, independent: Floats) -> Floats:
    """Fisher's z, in standard errors."""
    evidence: Floats = np.arctanh(correlation.clip(-0.999, 0.999)) * np.sqrt(independent)
    return evidence


def _summit(curve: Floats, near: int) -> float:
    """The top of the parabola through the highest of the points around `near`."""
    top = near - 3 + int(curve[near - 3 : near + 4].argmax())
    before, at, after = curve[top - 1 : top + 2]
    bend = before - 2 * at + after
    return top + (float(np.clip((before - after) / (2 * bend), -0.5, 0.5)) if bend < 0 else 0)
