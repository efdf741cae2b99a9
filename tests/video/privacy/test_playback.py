import av
import cv2
import numpy as np
import pytest

from surehand.tracking.annotation import write_annotated
from surehand.video.io.decoding import VideoReader
from surehand.video.io.thumbnails import make_thumbnails
from surehand.video.privacy.playback import make_playback_copy
from tests.support.scenes import one_hand

PLACE = "+48.8584+002.2945/"
RED = [220, 30, 30]


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)


def copied(source, **options):
    copy = source.with_name("copy")
    make_playback_copy(VideoReader(source, name=source.name), copy, **options)
    content = copy.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    assert b"48.8584" not in content
    assert b"loci" not in content
    return copy


def played(source):
    copy = copied(source)
    with av.open(copy) as container:
        (stream,) = container.streams
        assert (stream.cctx.name, stream.cctx.format.name) == ("h264", "yuv420p")
        assert not any("location" in key for key in container.metadata)
        return list(container.decode(stream))


@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.mkv"])
def test_the_copy_starts_at_zero_and_has_no_sound_or_place(write_video, name):
    times_ms = [3000, 3040, 3200, 3240, 3600, 3640]
    source = write_video(name, times_ms=times_ms, sound_s=4, metadata={"location": PLACE})
    with av.open(source) as container:
        assert "location" in {key.lower() for key in container.metadata}
    times = [frame.time for frame in played(source)]
    assert times == pytest.approx([0, 0.04, 0.2, 0.24, 0.6, 0.64], abs=1e-3)


def test_the_annotated_export_has_no_sound_or_place(write_video, tmp_path):
    source = write_video(times_ms=[0, 200, 400], sound_s=1, metadata={"location": PLACE})
    write_annotated(VideoReader(source, name="clip"), one_hand(3), tmp_path / "export")
    with av.open(tmp_path / "export") as container:
        assert [stream.type for stream in container.streams] == ["video"]
        assert not any("location" in key for key in container.metadata)


def test_plain_h264_keeps_its_very_pixels_and_loses_its_embedded_messages(write_video):
    source = write_video()
    with av.open(source) as container:
        originals = [frame.to_ndarray() for frame in container.decode()]
    assert np.array_equal([frame.to_ndarray() for frame in played(source)], originals)
    assert b"videolan" in source.read_bytes()
    assert b"videolan" not in source.with_name("copy").read_bytes()


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_sound_is_kept_on_request_and_in_step_with_the_picture(write_video, name):
    # The picture starts 1 s after the sound, and both end at 3 s.
    times_ms = range(1000, 3000, 40)
    source = write_video(name, times_ms=times_ms, sound_s=3, metadata={"location": PLACE})
    with av.open(copied(source, keep_sound=True)) as container:
        sound = list(container.decode(audio=0))
    assert (sound[0].time, sound[-1].time) == pytest.approx((0, 2), abs=0.2)


def test_a_silent_video_plays_where_sound_is_kept(write_video):
    with av.open(copied(write_video(), keep_sound=True)) as container:
        assert [stream.type for stream in container.streams] == ["video"]


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "libx264"),
        ("a.mov", "libx264"),
        ("a.mkv", "libx264"),
        ("a.webm", "libvpx-vp9"),
        ("a.avi", "mpeg4"),
        ("a.wmv", "wmv2"),
        ("a.mts", "libx264"),
    ],
)
def test_every_container_plays_whole_and_has_thumbnails(write_video, name, codec):
    source = write_video(name, codec=codec)
    frames = played(source)
    assert [frame.time for frame in frames] == pytest.approx(np.arange(50) / 25, abs=1e-3)
    assert frames[0].to_ndarray(format="rgb24")[8, 8].tolist() == pytest.approx(RED, abs=20)
    poster, strip = map(decoded, make_thumbnails(VideoReader(source.with_name("copy"), name="")))
    assert (poster.shape, strip.shape) == ((320, 480, 3), (107, 20 * 160, 3))


@pytest.mark.parametrize("turns", [1, 2, 3])
@pytest.mark.parametrize(("name", "keeps_its_tag"), [("a.mov", True), ("a.mkv", False)])
def test_a_rotated_video_plays_upright(write_video, marked_picture, name, keeps_its_tag, turns):
    pictures = [np.rot90(marked_picture, -turns)] * 50
    source = write_video(name, pictures=pictures, rotation=90 * turns)
    frame = played(source)[0]
    assert bool(frame.rotation) == keeps_its_tag
    shown = np.rot90(frame.to_ndarray(format="rgb24"), frame.rotation // 90)
    poster = decoded(make_thumbnails(VideoReader(source.with_name("copy"), name="")).poster)
    assert (shown.shape, poster.shape) == ((64, 96, 3), (320, 480, 3))
    assert [*shown[8, 8], *poster[8, 8]] == pytest.approx(RED * 2, abs=10)


@pytest.mark.parametrize("seconds", [0.4, 4, 50])
def test_the_strip_has_a_frame_from_each_twentieth(write_video, seconds):
    times_ms = range(0, int(seconds * 1000), 200 if seconds > 4 else 40)
    fading_in = [np.full((16, 16, 3), at / seconds / 5, np.uint8) for at in times_ms]
    source = write_video(pictures=fading_in, times_ms=times_ms, gop_size=5)
    strip = decoded(make_thumbnails(VideoReader(source, name="")).strip)
    slack = 7 if seconds > 1 else 17
    assert strip[80, 80::160, 1].tolist() == pytest.approx(np.arange(5, 200, 10), abs=slack)


def test_odd_sizes_become_even(write_video, marked_picture):
    source = write_video("a.webm", codec="libvpx-vp9", pictures=[marked_picture[1:, 1:]] * 50)
    frames = played(source)
    assert (len(frames), frames[0].width, frames[0].height) == (50, 96, 64)


def test_video_with_rare_key_frames_is_made_seekable(write_video):
    frames = played(write_video(times_ms=range(0, 16000, 40), gop_size=1000))
    assert sum(frame.key_frame for frame in frames) >= 8


def test_hlg_colour_is_not_washed_out(write_video):
    red = [np.full((64, 96, 3), (170, 90, 70), np.uint8)] * 3
    tags = {"color_trc": 18, "color_primaries": 9, "colorspace": 9, "pix_fmt": "yuv420p10le"}
    source = write_video(pictures=red, times_ms=[0, 40, 80], **tags)
    with av.open(source) as container:
        signal = next(container.decode()).to_ndarray(format="rgb24")[8, 8] / 255
    # BT.2100's HLG curve, BT.2087's primaries, then BT.1886's display gamma.
    light = np.where(
        signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.5599) / 0.1788) + 0.2847) / 12
    )
    to_bt709 = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
    expected = (to_bt709 @ light) ** (1 / 2.4)
    shown = played(source)[0].to_ndarray(format="rgb24")[8, 8]
    assert shown / shown[0] == pytest.approx(expected / expected[0], abs=0.05)
    assert signal / signal[0] != pytest.approx(expected / expected[0], abs=0.05)
