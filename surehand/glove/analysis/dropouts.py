"""Stretches with no readings: which fell while the hand rested, and which hide some of its work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from surehand.arrays import runs
from surehand.glove.channels import RATES, Side
from surehand.glove.recording import Samples, Signals, noise_of
from surehand.glove.sensors import vectors_of
from surehand.motion.attempts import Span

_STROKE_S = 0.25
"""About the shortest stroke of a hand: a longer gap may hide a whole one."""
_BRIDGED_S, _BRIDGED_SHARE = 1.5, 0.02
"""Gaps in the work up to this long are bridged, while they add up to no more of a span."""
_LONGEST_REST_S = 600
_EDGE_S = 0.3
_STILL = 0.04
"""The share of its reach within which a sensor at rest stays."""
_NEAR_S = 0.5
"""Work that ends this near to a gap may have gone on in it."""


@dataclass(frozen=True)
class Spread:
    """Of one sensor's readings, as lengths in their own space."""

    reach: float
    noise: float


def spread_of(readings: Samples) -> Spread:
    columns = [each[~np.isnan(each)] for each in readings.T]
    columns = [each for each in columns if len(each) > 2]
    reach = [np.ptp(np.percentile(each, [0.5, 99.5])) for each in columns]
    noise = [noise_of(each) for each in columns]
    return Spread(float(np.linalg.norm(reach)), float(np.linalg.norm(noise)))


def gaps_in(time_s: Samples, missing: NDArray[np.bool_]) -> list[Span]:
    """From the last reading before each run of missing ones to the first after it."""
    last = len(time_s) - 1
    return [(time_s[max(first - 1, 0)], time_s[min(after, last)]) for first, after in runs(missing)]


class Dropouts:
    """Judges the gaps of one recording."""

    def __init__(self, recording: Signals) -> None:
        self._recording = recording
        self._rests: dict[tuple[Span, Side | None], bool] = {}

    def is_long(self, gap: Span) -> bool:
        return gap[1] - gap[0] > max(_STROKE_S, 2.5 / self._recording.rate_hz)

    def during_work(self, gaps: Iterable[Span], side: Side | None) -> list[Span]:
        """Those in which that hand, or with None either hand, is not known to have rested."""
        found = []
        for gap in gaps:
            if self.is_long(gap) and (gap, side) not in self._rests:
                self._rests[gap, side] = self._is_rest(gap, side)
            if not self._rests.get((gap, side)):
                found.append(gap)
        return found

    def harmful(self, working: Sequence[Span], span: Span) -> list[Span]:
        """Of the gaps during work, those in or beside `span`, if they are too much to bridge."""
        near = [
            gap
            for gap in working
            if self.is_long(gap) and gap[0] < span[1] + _NEAR_S and gap[1] > span[0] - _NEAR_S
        ]
        lengths_s = [end - start for start, end in near]
        slight = sum(lengths_s) <= _BRIDGED_SHARE * (span[1] - span[0])
        return [] if slight and max(lengths_s, default=0) <= _BRIDGED_S else near

    @cached_property
    def _witnesses(self) -> list[tuple[list[int], Spread]]:
        channels, values = self._recording.channels, self._recording.values
        vectors = vectors_of(channels)
        # Angles wrap round and thermometers drift, so they speak only where nothing else can.
        telling = [v for v in vectors if channels[v[0]].kind not in ("other", "orientation")]
        return [(columns, spread_of(values[:, columns])) for columns in telling or vectors]

    def _is_rest(self, gap: Span, side: Side | None) -> bool:
        """Whether the hand keeps one posture in every reading from before the gap to after it."""
        recording = self._recording
        time_s = recording.time_s
        if gap[1] - gap[0] > _LONGEST_REST_S:
            return False
        edge_s = max(_EDGE_S, 2 / recording.rate_hz)
        rows = slice(*np.searchsorted(time_s, [gap[0] - edge_s, gap[1] + edge_s]))
        # With no reading on one side of the gap, work by either hand shows that it was no rest.
        any_hand = side is None or gap[0] == 0 or gap[1] == time_s[-1]
        for columns, spread in self._witnesses:
            channel = recording.channels[columns[0]]
            if not (any_hand or channel.side in (side, None)):
                continue
            seen = recording.values[rows, columns]
            if channel.kind in RATES:
                seen = np.vstack([seen, resting_values(recording.values[:, columns])])
            moved = np.nan_to_num(np.fmax.reduce(seen) - np.fmin.reduce(seen))
            if np.linalg.norm(moved) > _STILL * spread.reach + 7 * spread.noise:
                return False
        return True


def resting_values(values: Samples) -> Samples:
    """Each channel's median, which for a gyroscope is its bias; 0 for one with no readings."""
    medians: Samples = np.nanmedian(np.where(np.isnan(values).all(axis=0), 0, values), axis=0)
    return medians
