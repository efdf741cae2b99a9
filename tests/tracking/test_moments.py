import numpy as np
import pytest

from surehand.tracking.moments import key_moment
from surehand.tracking.tracks import Tracks


def tracks_at(speeds):
    """One hand, with a speed for each second."""
    place = np.cumsum(np.repeat(speeds, 10))
    xyxy = np.full((len(place), 2, 4), np.nan, np.float32)
    xyxy[:, 0] = place[:, None] + [0, 0, 50, 50]
    return Tracks(640, 480, np.arange(len(place)) / 10, xyxy, xyxy[..., 0] * 0 + 1)


def test_the_stillest_moment_is_in_the_work_and_not_before_it():
    tracks = tracks_at([0] * 4 + [5] * 10 + [1] * 3 + [5] * 5 + [9] * 3 + [5] * 5)
    assert key_moment(tracks, still=True) == pytest.approx(14, abs=0.3)
    assert key_moment(tracks, still=False) == pytest.approx(22, abs=0.3)


@pytest.mark.parametrize("still", [True, False])
def test_a_moment_lies_inside_the_trimmed_part(still):
    tracks = tracks_at([20] * 4 + [0] * 4 + [5] * 4 + [4] * 4 + [0] * 4 + [20] * 4)
    assert 8 <= key_moment(tracks, still=still, within=(8, 16)) <= 13


@pytest.mark.parametrize("speeds", [[1], [np.nan] * 10])
def test_a_short_or_empty_video_has_no_moment(speeds):
    assert key_moment(tracks_at(speeds), still=True) is None
