"""Smoothness of one movement from its speed. Both measures are negative; nearer 0 is smoother."""

import math

import numpy as np

from surehand.arrays import Floats

SLOWEST_RATE_HZ = 10
"""Sampled more slowly, a movement's corrections fall between the samples."""


def sparc(
    speed: Floats,
    *,
    rate_hz: float,
    cutoff_hz: float = 10,
    threshold: float = 0.05,
    padding_level: int = 4,
) -> float:
    """Spectral arc length (Balasubramanian et al. 2015), of a speed that is not all zero."""
    size = 2 ** (math.ceil(math.log2(len(speed))) + padding_level)
    spectrum = np.abs(np.fft.rfft(speed, size))[: int(cutoff_hz / rate_hz * size) + 1]
    spectrum /= spectrum.max()
    strong = np.flatnonzero(spectrum >= threshold)
    rises = np.diff(spectrum[strong[0] : strong[-1] + 1])
    return -float(np.hypot(1 / len(rises), rises).sum())


def log_dimensionless_jerk(speed: Floats, *, rate_hz: float) -> float:
    """Minus the log of squared jerk, scaled so that neither duration nor size counts."""
    duration_s = len(speed) / rate_hz
    jerk = np.diff(speed, 2) * rate_hz**2
    return -math.log(duration_s**3 / speed.max() ** 2 * np.sum(jerk**2) / rate_hz)
