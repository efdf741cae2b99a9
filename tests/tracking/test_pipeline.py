from unittest.mock import patch

import av
import cv2
import numpy as np
import pytest

from surehand.detector import write_demo_video
from surehand.detector.inference import loading
from surehand.geometry.boxes import centres, iou, sizes
from surehand.motion.metric import values_of
from surehand.tracking import measure_tracked, track_video
from surehand.tracking.pipeline import analyse_video
from surehand.video.io.decoding import VideoReader

TIMES_MS = [round(frame * 1000 / 30) for frame in range(90)]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """A simulated clip, and its true boxes."""
    path = tmp_path_factory.mktemp("demo") / "clip"
    return path, write_demo_video(path, seed=0, seconds=3)


@pytest.fixture(scope="module")
def analyse():
    """With the starter loaded and compiled once."""
    with patch.object(loading, "load_predictor", return_value=loading.load_predictor()):
        yield analyse_video


@pytest.fixture(scope="module")
def tracked(demo):
    return track_video(VideoReader(demo[0]))


@pytest.fixture(scope="module")
def plain(tracked):
    measured = measure_tracked(tracked, name="clip")
    return measured.analysis, measured.tracks


@pytest.fixture(scope="module")
def pictures(demo):
    return [image for _, image in VideoReader(demo[0], name="demo").images(480)]


def metric(analysis, key):
    return next(each for each in analysis.metrics if each.key == key)


def test_both_simulated_hands_are_tracked_in_every_frame(demo, plain):
    (analysis, tracks), truth = plain, demo[1]
    assert (analysis.frames, analysis.complete, analysis.warnings) == (90, True, [])
    assert [hand.share for hand in analysis.coverage] == [1, 1]
    assert analysis.camera_moves_s == ()
    for hand in range(2):
        assert iou(tracks.xyxy[:, hand], truth[:, hand]).diagonal().min() > 0.7


def test_path_length_matches_the_simulated_motion(demo, plain):
    right = demo[1][:, 0]
    pixels = np.linalg.norm(np.diff(centres(right), axis=0), axis=1).sum()
    widths = pixels / np.median(sizes(right).min(axis=1))
    assert metric(plain[0], "dominant_path_length").value == pytest.approx(widths, rel=0.1)


def in_hlg(picture):
    """BT.1886's gamma undone, BT.2087's primaries, then BT.2100's curve with white at 75%."""
    to_bt2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]]
    light = cv2.transform((picture / np.float32(255)) ** 2, 0.265 * np.array(to_bt2020))
    curved = 0.1788 * np.log(np.maximum(12 * light - 0.2847, 1e-6)) + 0.5599
    return (255 * np.where(light <= 1 / 12, np.sqrt(3 * light), curved)).astype(np.uint8)


def interlaced(pictures):
    """Each frame holds two moments, in alternate lines."""
    woven = np.array(pictures[::2])
    woven[:, 1::2] = np.array(pictures[1::2])[:, 1::2]
    return list(woven[:, :268])


def on_each(change):
    return lambda pictures: list(map(change, pictures[::2]))


FAST = {"preset": "ultrafast"}
HLG = {"pix_fmt": "yuv420p10le", "color_trc": 18, "color_primaries": 9, "colorspace": 9}
HEVC = {"codec": "libx265", "options": FAST | {"x265-params": "log-level=none"}}
COPIES = {
    "portrait of odd size, tagged as turned": (
        on_each(lambda picture: np.rot90(cv2.resize(picture, (427, 241)))),
        {"rotation": -90, "pix_fmt": "yuv444p"},
    ),
    "interlaced": (interlaced, {"options": FAST | {"flags": "+ildct+ilme"}}),
    "wide pixels": (
        on_each(lambda picture: cv2.resize(picture, (240, 270))),
        {"sample_aspect_ratio": av.AVRational(2, 1)},
    ),
    "10-bit HEVC with HLG": (on_each(in_hlg), HLG | HEVC),
}


@pytest.mark.parametrize(("change", "settings"), COPIES.values(), ids=COPIES)
def test_another_cameras_copy_gives_the_same_hands_and_metrics(
    plain, analyse, pictures, write_video, change, settings
):
    """At half the frame rate, too."""
    settings = {"options": FAST} | settings
    analysis, tracks = analyse(
        write_video(pictures=change(pictures), times_ms=TIMES_MS[::2], **settings)
    )
    scale = plain[1].width / tracks.width
    assert centres(tracks.xyxy) * scale == pytest.approx(centres(plain[1].xyxy[::2]), abs=12)
    found, expected = values_of(analysis.metrics), values_of(plain[0].metrics)
    assert found["movements"] == expected["movements"]
    for key in ("duration", "path_length"):
        assert found[key] == pytest.approx(expected[key], rel=0.05)


def test_boxes_sit_on_their_frames_in_a_portrait_video_of_uneven_rate(
    demo, analyse, pictures, write_video
):
    kept = [frame for frame in range(28) if frame % 7 not in (2, 3, 5)]
    tall = [np.pad(pictures[frame], ((0, 300), (0, 0), (0, 0)), "edge") for frame in kept]
    times_ms = [5000 + round(frame * 1001 / 30) for frame in kept]
    _, tracks = analyse(write_video(pictures=tall, times_ms=times_ms, options=FAST))
    assert tracks.time_s == pytest.approx(np.array(kept) / 29.97, abs=1e-3)
    assert centres(tracks.xyxy) * 640 / 480 == pytest.approx(centres(demo[1][kept]), abs=12)


def test_a_left_handers_dominant_hand_is_the_other_one(tracked, plain):
    tracks = measure_tracked(tracked, name="clip", left_handed=True).tracks
    assert tracks.xyxy == pytest.approx(plain[1].xyxy[:, ::-1], abs=0.5)


def test_from_behind_the_right_hand_is_on_the_right(analyse, pictures, write_video):
    upside_down = [np.rot90(picture, 2) for picture in pictures[::3]]
    analysis, tracks = analyse(write_video(pictures=upside_down, times_ms=TIMES_MS[::3]))
    assert analysis.viewpoint == "behind"
    dominant_x, other_x = np.nanmean(centres(tracks.xyxy)[..., 0], axis=0)
    assert dominant_x > other_x


def test_a_cut_off_video_is_analysed_and_marked(demo, analyse, tmp_path):
    content = demo[0].read_bytes()
    (tmp_path / "cut").write_bytes(content[: len(content) // 2])
    analysis, _ = analyse(tmp_path / "cut")
    assert not analysis.complete
    assert 1 < analysis.info.duration_s < 2.25
    assert "cut off" in analysis.warnings[0]


def test_without_hands_every_metric_is_withheld(analyse, write_video):
    shares = []
    analysis, _ = analyse(write_video(times_ms=range(0, 2000, 200)), progress=shares.append)
    assert [hand.share for hand in analysis.coverage] == [0, 0]
    assert {(each.value, bool(each.withheld)) for each in analysis.metrics} == {(None, True)}
    assert "No hands" in analysis.warnings[0]
    assert shares == sorted(shares)
    assert shares[-1] == 1
