"""Noticing that a detector no longer suits a camera's newest videos."""

from collections.abc import Sequence
from statistics import median

from surehand.tracking.results import VideoAnalysis
from surehand.values import Value

RECENT_VIDEOS = 3
"""Their median is used, so that one poor video raises no alarm."""
EARLIER_VIDEOS = 30
FEWEST_EARLIER_VIDEOS = 3
FALL = 0.1


class DriftingMeasure(Value):
    """Medians over videos, from 0 to 1."""

    earlier: float
    recent: float


class DetectorDrift(Value):
    """A measure that has not fallen is None."""

    coverage: DriftingMeasure | None
    confidence: DriftingMeasure | None


def find_drift(analyses: Sequence[VideoAnalysis]) -> DetectorDrift | None:
    """From one detector's analyses of one camera's videos, the newest first."""
    coverage = _fall([sum(hand.share for hand in each.coverage) / 2 for each in analyses])
    confidence = _fall([each.mean_confidence for each in analyses])
    drift = DetectorDrift(coverage=coverage, confidence=confidence)
    return drift if coverage or confidence else None


def _fall(values: Sequence[float | None]) -> DriftingMeasure | None:
    recent, earlier = (
        [value for value in part if value is not None]
        for part in (values[:RECENT_VIDEOS], values[RECENT_VIDEOS:][:EARLIER_VIDEOS])
    )
    if len(recent) < RECENT_VIDEOS or len(earlier) < FEWEST_EARLIER_VIDEOS:
        return None
    measure = DriftingMeasure(earlier=median(earlier), recent=median(recent))
    return measure if measure.earlier - measure.recent >= FALL else None
