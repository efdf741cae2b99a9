import io

import numpy as np
import pytest

from surehand.errors import InputError
from surehand.tracking.tracks import Tracks

GONE = [np.nan] * 4
TRACKS = Tracks(
    width=640,
    height=480,
    time_s=np.array([0, 0.5, 1]),
    xyxy=np.array([[[1, 2, 3, 4], GONE], [GONE, GONE], [[5, 6, 7, 8.1], [9, 10, 11, 12]]], "f4"),
    confidence=np.array([[0.9, np.nan], [np.nan, np.nan], [0.5, 0.25]], "f4"),
)


def test_tracks_come_back_from_exactly_the_path_they_were_saved_to(tmp_path):
    TRACKS.save(tmp_path / "id")
    assert [path.name for path in tmp_path.iterdir()] == ["id"]
    assert Tracks.load(tmp_path / "id").between(0, 9) == TRACKS.between(0, 9)


def test_tracks_from_a_newer_release_are_refused(tmp_path):
    np.savez(tmp_path / "new.npz", version=2)
    with pytest.raises(InputError, match="newer"):
        Tracks.load(tmp_path / "new.npz")


def test_the_csv_has_a_row_for_each_hand_that_was_seen():
    TRACKS.write_csv(text := io.StringIO())
    assert text.getvalue().splitlines() == [
        "frame,time_s,hand,x1,y1,x2,y2,confidence",
        "0,0.0000,dominant,1.0,2.0,3.0,4.0,0.900",
        "2,1.0000,dominant,5.0,6.0,7.0,8.1,0.500",
        "2,1.0000,non_dominant,9.0,10.0,11.0,12.0,0.250",
    ]


def test_a_window_lists_every_frame_with_none_for_an_unseen_hand():
    window = TRACKS.between(0.5, 2)
    assert window.time_s == [0.5, 1]
    assert window.dominant == [None, (5, 6, 7, 8.1)]
    assert window.non_dominant == [None, (9, 10, 11, 12)]


@pytest.mark.parametrize(("span", "times"), [((0, 0.5), [0]), ((5, 6), []), ((1, 0), [])])
def test_a_window_excludes_its_end(span, times):
    assert TRACKS.between(*span).time_s == times
