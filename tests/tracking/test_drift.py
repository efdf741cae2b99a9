import pytest

from surehand.tracking.drift import find_drift
from surehand.tracking.results import HANDS, HandCoverage, VideoAnalysis


def videos(count, coverage=0.9, confidence=0.8):
    hands = [HandCoverage(hand=hand, share=coverage) for hand in HANDS]
    return [VideoAnalysis.model_construct(coverage=hands, mean_confidence=confidence)] * count


@pytest.mark.parametrize(
    "newest_first",
    [
        [],
        videos(9),
        videos(1, coverage=0.1) + videos(8),
        videos(3, coverage=0.1) + videos(2),
        videos(3) + videos(5, coverage=0.5),
    ],
)
def test_one_poor_video_a_short_history_or_a_rise_is_no_drift(newest_first):
    assert find_drift(newest_first) is None


def test_the_measure_that_fell_is_named():
    fewer = find_drift(videos(2, coverage=0, confidence=None) + videos(5))
    assert (fewer.coverage.earlier, fewer.coverage.recent, fewer.confidence) == (0.9, 0, None)
    fainter = find_drift(videos(3, confidence=0.6) + videos(3))
    assert (fainter.coverage, fainter.confidence.recent) == (None, 0.6)
