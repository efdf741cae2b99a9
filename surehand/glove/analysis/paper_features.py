"""The features of Costantini et al. (2014): window means of time-normalised repetitions."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter1d

from surehand.glove.analysis.hands import SensedHand
from surehand.glove.analysis.segments import Segments
from surehand.glove.analysis.summary import window_feature
from surehand.glove.channels import Channel
from surehand.glove.recording import Samples
from surehand.motion.sampling import resample

SMOOTHING_S = 0.1
"""The moving average's width, which the paper does not give."""
_SAMPLES = 1000


def window_means(repetition: Samples, *, width: int = 50, step: int = 25) -> Samples:
    """Stretch to 1,000 samples and average overlapping windows, which gives 39 rows."""
    rows = np.arange(len(repetition), dtype=np.float64)
    stretched = resample(rows, repetition, np.linspace(0, rows[-1], _SAMPLES), max_gap_s=1)
    means: Samples = sliding_window_view(stretched, width, axis=0)[::step].mean(axis=-1)
    return means


def window_features(
    segments: Segments, hands: Sequence[SensedHand], columns: Mapping[Channel, int]
) -> dict[str, float]:
    """Smooth, trim the idle ends, take window means, and average over the repetitions.

    `columns` has the channels that get features, each with the column that gives them.
    """
    width = 2 * int(SMOOTHING_S * segments.rate_hz / 2) + 1
    tables = []
    for number, segment in enumerate(segments.whole):
        active = np.flatnonzero(np.any([hand.motions[number].moving for hand in hands], axis=0))
        smooth = uniform_filter1d(segment.values, width, axis=0, mode="nearest")
        tables.append(window_means(smooth[active[0] : active[-1] + 2] if len(active) else smooth))
    means = np.mean(tables, axis=0).T.tolist()
    return {
        window_feature(channel, window): value
        for channel, column in columns.items()
        for window, value in enumerate(means[column], start=1)
    }
