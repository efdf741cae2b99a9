import subprocess
import sys

import av
import numpy as np
import pytest

from surehand.video.playback import make_playback_copy

PLACE = "+48.8584+002.2945/"


def played(source):
    """What a player that ignores every tag shows of the copy."""
    copy = source.with_name("copy")
    make_playback_copy(source, copy, name=source.name)
    content = copy.read_bytes()
    assert content.index(b"moov") < content.index(b"mdat")
    with av.open(copy) as container:
        (stream,) = container.streams
        assert (stream.codec_context.name, stream.format.name) == ("h264", "yuv420p")
        assert not any("location" in key for key in container.metadata)
        frames = list(container.decode(stream))
    assert frames[0].rotation == 0
    return frames


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_the_copy_starts_at_zero_and_has_no_sound_or_place(write_video, name):
    times_ms = [3000, 3040, 3200, 3240, 3600, 3640]
    source = write_video(name, times_ms=times_ms, sound_s=4, metadata={"location": PLACE})
    with av.open(source) as container:
        assert "location" in {key.lower() for key in container.metadata}
    times = [frame.time for frame in played(source)]
    assert times == pytest.approx([0, 0.04, 0.2, 0.24, 0.6, 0.64], abs=1e-3)


def test_plain_h264_keeps_its_very_pixels_and_loses_its_embedded_messages(write_video):
    source = write_video()
    with av.open(source) as container:
        originals = [frame.to_ndarray() for frame in container.decode()]
    assert np.array_equal([frame.to_ndarray() for frame in played(source)], originals)
    assert b"videolan" in source.read_bytes()
    assert b"videolan" not in source.with_name("copy").read_bytes()


def test_a_rotated_video_is_stored_upright(write_video, marked_picture):
    source = write_video(pictures=[np.rot90(marked_picture)] * 50, rotation=-90)
    picture = played(source)[0].to_ndarray(format="rgb24")
    assert picture.shape == (64, 96, 3)
    assert picture[8, 8].tolist() == pytest.approx([220, 30, 30], abs=10)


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


def test_playback_and_stored_results_load_without_torch():
    modules = "video.playback video.tracks video.simulation detector.results detector.weights"
    imports = "; ".join(f"import surehand.{module}" for module in modules.split())
    code = f"{imports}; import sys; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-P", "-c", code], check=False).returncode == 0
