"""Fixtures that write small clips as cameras do."""

from fractions import Fraction

import av
import numpy as np
import pytest


@pytest.fixture(scope="session")
def marked_picture():
    """96 by 64 and grey, with a red top left corner and a little noise."""
    picture = np.random.default_rng(0).integers(110, 130, (64, 96, 3), np.uint8)
    picture[:24, :24] = (220, 30, 30)
    return picture


@pytest.fixture
def write_video(tmp_path, marked_picture):
    """Write a clip as a camera might. `times_ms` are its frames' timestamps."""

    def write(
        name="clip.mp4",
        *,
        pictures=None,
        times_ms=range(0, 2000, 40),
        codec="libx264",
        rotation=0,
        sound_s=0,
        metadata=None,
        muxer=None,
        options=None,
        **settings,
    ):
        pictures = pictures or [marked_picture] * len(times_ms)
        with av.open(tmp_path / name, "w", container_options=muxer) as output:
            output.metadata.update(metadata or {})
            sound = output.add_stream("aac", rate=8000, layout="mono") if sound_s else None
            if codec:
                stream = output.add_stream(codec, rate=25, options=options)
                stream.cctx.height, stream.cctx.width = pictures[0].shape[:2]
                time_base = Fraction(1, 25 if name.endswith(".avi") else 1000)
                for key, value in (
                    {"pix_fmt": "yuv420p", "time_base": time_base} | settings
                ).items():
                    setattr(stream.cctx, key, value)
                if rotation:
                    stream.set_display_rotation(rotation)
                for time_ms, picture in zip(times_ms, pictures, strict=True):
                    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "rgb24")
                    frame.pts, frame.time_base = time_ms, Fraction(1, 1000)
                    output.mux(stream.encode(frame))
                output.mux(stream.encode(None))
            if sound:
                silence = np.zeros((1, 8000 * sound_s), np.float32)
                frame = av.AudioFrame.from_ndarray(silence, "fltp", "mono")
                frame.sample_rate, frame.pts = 8000, 0
                output.mux([*sound.encode(frame), *sound.encode(None)])
        return tmp_path / name

    return write
