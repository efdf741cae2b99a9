import numpy as np
import pytest

from surehand.detector.boxes import centres, iou, sizes
from surehand.detector.weights import STARTER
from surehand.video.analysis import analyse_video
from surehand.video.decoding import Video

TIMES_MS = [round(frame * 1000 / 30) for frame in range(120)]


@pytest.fixture(scope="module")
def analyse(model_cache):
    return lambda path, **options: analyse_video(
        path, name="clip.mp4", weights=STARTER, cache_dir=model_cache, **options
    )


@pytest.fixture(scope="module")
def plain(demo, analyse):
    return analyse(demo[0])


@pytest.fixture(scope="module")
def pictures(demo):
    return [image for _, image in Video(demo[0], name="demo").images(480)]


def metric(analysis, key):
    return next(each for each in analysis.metrics if each.key == key)


def test_both_simulated_hands_are_followed_in_every_frame(demo, plain):
    (analysis, tracks), truth = plain, demo[1]
    assert (analysis.frames, analysis.complete, analysis.warnings) == (120, True, [])
    assert [hand.share for hand in analysis.coverage] == [1, 1]
    for hand in range(2):
        assert iou(tracks.xyxy[:, hand], truth[:, hand]).diagonal().min() > 0.7


def test_path_length_matches_the_simulated_motion(demo, plain):
    right = demo[1][:, 0]
    pixels = np.linalg.norm(np.diff(centres(right), axis=0), axis=1).sum()
    widths = pixels / np.median(sizes(right).min(axis=1))
    assert metric(plain[0], "dominant_path_length").value == pytest.approx(widths, rel=0.1)


def test_a_smaller_rotated_copy_gives_the_same_path(plain, analyse, pictures, write_video):
    turned = [np.rot90(picture) for picture in pictures]
    analysis, _ = analyse(write_video(pictures=turned, times_ms=TIMES_MS, rotation=-90))
    expected = metric(plain[0], "path_length").value
    assert metric(analysis, "path_length").value == pytest.approx(expected, rel=0.05)


def test_a_left_handers_dominant_hand_is_the_other_one(demo, plain, analyse):
    _, tracks = analyse(demo[0], left_handed=True)
    assert tracks.xyxy == pytest.approx(plain[1].xyxy[:, ::-1], abs=0.5)


def test_from_behind_the_right_hand_is_on_the_right(analyse, pictures, write_video):
    upside_down = [np.rot90(picture, 2) for picture in pictures]
    analysis, tracks = analyse(write_video(pictures=upside_down, times_ms=TIMES_MS))
    assert analysis.viewpoint == "behind"
    dominant_x, other_x = np.nanmean(centres(tracks.xyxy)[..., 0], axis=0)
    assert dominant_x > other_x


def test_a_cut_off_video_is_analysed_and_marked(demo, analyse, tmp_path):
    content = demo[0].read_bytes()
    (tmp_path / "cut").write_bytes(content[: len(content) // 2])
    analysis, _ = analyse(tmp_path / "cut")
    assert not analysis.complete
    assert 1 < analysis.info.duration_s < 3
    assert "cut off" in analysis.warnings[0]


def test_without_hands_every_metric_is_withheld(analyse, write_video):
    shares = []
    analysis, _ = analyse(write_video(), progress=shares.append)
    assert [hand.share for hand in analysis.coverage] == [0, 0]
    assert {(each.value, bool(each.withheld)) for each in analysis.metrics} == {(None, True)}
    assert "No hands" in analysis.warnings[0]
    assert shares == sorted(shares)
    assert shares[-1] == 1
