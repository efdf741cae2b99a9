import av
import cv2
import numpy as np
import pytest

from surehand.errors import InputError
from surehand.video.io import containers
from surehand.video.io.decoding import VideoReader, probe


def read(path):
    video = VideoReader(path, name="clip.mp4")
    times, images = zip(*video.images(96), strict=True)
    return video, list(times), images


def is_red(pixel):
    return pixel[0] > 170 and max(pixel[1:]) < 80


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "libx264"),
        ("a.mov", "libx264"),
        ("a.mkv", "libx264"),
        ("a.webm", "libvpx-vp9"),
        ("a.avi", "mpeg4"),
        ("a.avi", "libx264"),
        ("a.wmv", "wmv2"),
        ("a.mts", "libx264"),
    ],
)
def test_every_frame_of_each_format_is_read_with_its_time(write_video, name, codec):
    video, times, images = read(write_video(name, codec=codec))
    assert times == pytest.approx(np.arange(50) / 25, abs=1e-3)
    assert (video.info.width, video.info.height) == (96, 64)
    assert video.info.duration_s == pytest.approx(2, abs=0.1)
    assert video.info.frame_rate == pytest.approx(25)
    assert is_red(images[-1][8, 8])
    assert not video.damaged
    assert next(video.images(96, start_s=1.01))[0] == pytest.approx(1.04, abs=1e-3)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_rotation_tag_is_applied(write_video, marked_picture, turns):
    as_stored = np.rot90(marked_picture, -turns)
    video, _, images = read(write_video(pictures=[as_stored] * 50, rotation=90 * turns))
    assert (video.info.width, video.info.height) == (96, 64)
    assert is_red(images[0][8, 8])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.mts"])
def test_times_start_at_zero_and_follow_a_variable_rate(write_video, name):
    video, times, _ = read(write_video(name, times_ms=[5000, 5040, 5200, 5240, 5600, 5640]))
    assert times == pytest.approx([0, 0.04, 0.2, 0.24, 0.6, 0.64], abs=1e-3)
    assert video.info.duration_s < 1
    assert not video.damaged


def test_time_runs_on_where_joined_recordings_restart_their_clock(write_video):
    path = write_video("a.mts")
    path.write_bytes(path.read_bytes() * 2)
    assert read(path)[1] == pytest.approx(np.arange(100) / 25, abs=1e-3)


def test_wide_pixels_are_made_square(write_video):
    video, _, images = read(write_video(sample_aspect_ratio=av.AVRational(2, 1)))
    assert (video.info.width, video.info.height) == (192, 64)
    assert images[0].shape == (32, 96, 3)


def test_interlaced_video_keeps_its_frames_and_times(write_video):
    video, times, images = read(write_video(options={"flags": "+ildct+ilme"}))
    assert video.first_frame.interlaced_frame
    assert times == pytest.approx(np.arange(50) / 25, abs=1e-3)
    assert is_red(images[0][8, 8])


def test_a_recording_that_declares_no_duration_is_measured(write_video):
    path = write_video("a.webm", codec="libvpx", muxer={"live": "1"})
    assert probe(path, name="a.webm").duration_s == pytest.approx(2, abs=0.05)


def test_sound_that_outlasts_the_picture_is_not_damage(write_video):
    assert not read(write_video("a.mkv", sound_s=5))[0].damaged


@pytest.mark.parametrize(
    ("name", "muxer"),
    [("a.mp4", {"movflags": "faststart"}), ("a.mkv", None), ("a.mts", None), ("a.avi", None)],
)
def test_a_truncated_file_is_read_as_far_as_it_goes_and_marked(write_video, name, muxer):
    noise = list(np.random.default_rng(0).integers(0, 255, (50, 64, 96, 3), np.uint8))
    path = write_video(name, pictures=noise, muxer=muxer)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2 + 1])
    video, times, _ = read(path)
    assert 10 < len(times) < 40
    assert video.damaged


def refusal(path):
    with pytest.raises(InputError, match=r"^holiday\.mp4 ") as raised:
        probe(path, name="holiday.mp4")
    assert str(path.parent) not in str(raised.value)
    return str(raised.value)


def test_an_mp4_that_lost_its_index_is_refused(write_video):
    path = write_video()
    path.write_bytes(path.read_bytes()[:1500])
    assert "cut off" in refusal(path)


def test_sound_alone_is_refused(write_video):
    assert "only sound" in refusal(write_video(codec=None, sound_s=1))


def test_only_the_format_whitelist_keeps_a_playlist_from_the_video_that_it_names(
    write_video, tmp_path, monkeypatch
):
    write_video("other.mp4")
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    assert "playlist" in refusal(tmp_path / "list.mp4")
    monkeypatch.delitem(containers._OPTIONS, "format_whitelist")
    assert is_red(read(tmp_path / "list.mp4")[2][0][8, 8])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_tags_that_are_not_utf_8_do_not_keep_a_video_shut(write_video, name):
    path = write_video(name, metadata={"title": "Naht-Ubung"})
    content = path.read_bytes()
    assert b"Naht-Ubung" in content
    path.write_bytes(content.replace(b"Naht-Ubung", "Naht-Übung".encode("latin-1")))
    assert len(read(path)[1]) == 50


def test_a_picture_is_refused(tmp_path, write_video, marked_picture):
    (tmp_path / "photo.mp4").write_bytes(cv2.imencode(".png", marked_picture)[1])
    assert "picture" in refusal(tmp_path / "photo.mp4")
    assert "still" in refusal(write_video(times_ms=[0]))


def test_an_empty_or_missing_file_is_refused(tmp_path):
    assert "No such file" in refusal(tmp_path / "file")
    (tmp_path / "file").touch()
    assert "not a video" in refusal(tmp_path / "file")


def test_video_past_a_limit_is_refused(write_video):
    assert "4 hours" in refusal(write_video("long.mkv", times_ms=[0, 40, 5 * 3_600_000]))
    wide = [np.zeros((16, 8200, 3), np.uint8)] * 2
    assert "limit is 8192 by" in refusal(write_video(pictures=wide, times_ms=[0, 40]))
