"""Writing the one kind of video that every browser plays: H.264 in MP4."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, Colorspace

from surehand.geometry.images import Image
from surehand.video.io.audio import SoundTrack
from surehand.video.io.decoding import TICK, VideoReader, time_of


def open_mp4(path: Path) -> OutputContainer:
    """An MP4 with its index at the front, so that it plays before it has all arrived."""
    options = {"movflags": "+faststart", "fflags": "+bitexact"}
    return av.open(f"file:{path}", "w", format="mp4", container_options=options)


def frame_of(image: Image, time_s: float) -> av.VideoFrame:
    """A picture as `write_h264` takes it."""
    frame = av.VideoFrame.from_ndarray(image, "rgb24").reformat(
        format="yuv420p",
        dst_colorspace=Colorspace.ITU709,
        dst_color_range=ColorRange.MPEG,
        threads=1,
    )
    frame.pts, frame.time_base = round(time_s / TICK), TICK
    return frame


def write_h264(
    path: Path,
    frames: Iterable[av.VideoFrame],
    *,
    size: tuple[int, int],
    frame_rate: float,
    sound_of: VideoReader | None = None,
) -> None:
    """Encode BT.709 yuv420p frames timed in `TICK`s, with a key frame every second or so."""
    with open_mp4(path) as output:
        stream = output.add_stream(
            "libx264",
            rate=Fraction(frame_rate).limit_denominator(1001),
            options={"preset": "superfast", "crf": "24", "g": str(max(1, round(frame_rate)))},
        )
        codec = stream.cctx
        (codec.width, codec.height), codec.pix_fmt = size, "yuv420p"
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        stream.time_base = codec.time_base = TICK
        sound = SoundTrack(output, sound_of)
        for frame in frames:
            sound.write_until(time_of(frame))
            frame.pict_type = PictureType.NONE  # Or the source's frame types bind the encoder.
            output.mux(stream.encode(frame))
        output.mux(stream.encode(None))
