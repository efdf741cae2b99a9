"""Uneven, noisy samples made even and smooth. NaN means unseen, and no filter reaches across it."""

from functools import lru_cache

import numpy as np
from scipy.signal import butter, sosfiltfilt

from surehand.arrays import Floats, Mask, runs


def stretches(mask: Mask) -> list[slice]:
    """The unbroken runs of True."""
    return [slice(start, stop) for start, stop in runs(mask).tolist()]


def whole_rows(values: Floats) -> Mask:
    return np.asarray(np.isfinite(values).all(axis=1))


def resample(time_s: Floats, values: Floats, grid_s: Floats, *, max_gap_s: float) -> Floats:
    """Interpolate whole rows at `grid_s`; NaN outside the data and in gaps over `max_gap_s`."""
    seen = whole_rows(values)
    if not seen.all():
        time_s, values = time_s[seen], values[seen]
    if len(time_s) < 2:
        return np.full((len(grid_s), values.shape[1]), np.nan)
    before = np.clip(np.searchsorted(time_s, grid_s, side="right") - 1, 0, len(time_s) - 2)
    gap_s = time_s[before + 1] - time_s[before]
    share = (grid_s - time_s[before]) / gap_s
    even: Floats = values[before] + share[:, None] * (values[before + 1] - values[before])
    on_a_sample = (np.abs(share) < 1e-6) | (np.abs(share - 1) < 1e-6)
    bridged = (share > 0) & (share < 1) & (gap_s <= max_gap_s)
    even[~(on_a_sample | bridged)] = np.nan
    return even


def low_pass(values: Floats, *, rate_hz: float, cutoff_hz: float) -> Floats:
    """Zero-lag Butterworth filter, on each stretch of whole rows by itself."""
    sections = _butterworth(cutoff_hz / rate_hz)
    smooth = np.full(values.shape, np.nan)
    for run in stretches(whole_rows(values)):
        padding = min(run.stop - run.start - 1, round(2 * rate_hz / cutoff_hz))
        # Odd padding would pin the result to the first and last sample, noise and all.
        smooth[run] = sosfiltfilt(sections, values[run], axis=0, padtype="even", padlen=padding)
    return smooth


@lru_cache
def _butterworth(cycles_per_sample: float) -> Floats:
    sections: Floats = butter(3, cycles_per_sample, fs=1, output="sos")
    return sections
