"""The copy of a video that browsers are given: its pictures and nothing else."""

from collections.abc import Iterator
from pathlib import Path

import av
from av.bitstream import BitStreamFilterContext

from surehand.progress import Progress, ignore_progress
from surehand.video.decoding import Video, fit
from surehand.video.encoding import open_mp4, write_h264

ENCODED_LONG_SIDE = 1280
MAX_COPIED_LONG_SIDE = 1920
MAX_KEY_FRAME_GAP_S = 10.5

_PLAYABLE_PROFILES = ("Constrained Baseline", "Baseline", "Main", "High")


def make_playback_copy(
    source: Path, destination: Path, *, name: str, progress: Progress = ignore_progress
) -> None:
    """Write a seekable, upright H.264 MP4 with times from zero, and no sound or metadata."""
    video = Video(source, name=name)
    try:
        copied = _plays_as_it_is(video) and _copy_packets(video, destination)
    except av.FFmpegError:  # Damage that stops a copy is damage that the decoder can skip.
        copied = False
    if not copied:
        _encode(video, destination, progress)
    progress(1)


def _plays_as_it_is(video: Video) -> bool:
    first, info = video.first_frame, video.info
    with video.open() as (container, stream):
        return (
            "mp4" in container.format.name
            and info.codec == "h264"
            and stream.profile in _PLAYABLE_PROFILES
            and first.format.name == "yuv420p"
            and (first.width, first.height) == (info.width, info.height)
            and max(info.width, info.height) <= MAX_COPIED_LONG_SIDE
            and "DISPLAYMATRIX" not in first.side_data
            and not (first.interlaced_frame or video.is_hdr)
        )


def _copy_packets(video: Video, destination: Path) -> bool:
    """Give up, with False, on a broken packet or on key frames too far apart to seek by."""
    key_frame_s = 0.0
    with video.open() as (container, stream), open_mp4(destination) as output:
        copy = output.add_stream_from_template(stream)
        # Camcorders write their position into the stream's SEI messages, which are of type 6.
        without_messages = BitStreamFilterContext("filter_units=remove_types=6", stream, copy)
        for original in container.demux(stream):
            if original.pts is None or original.dts is None:
                continue
            time_base = original.time_base
            origin = round(video.start_s / time_base)
            original.pts -= origin
            original.dts -= origin
            time_s = float(original.pts * time_base)
            if original.is_corrupt or time_s > key_frame_s + MAX_KEY_FRAME_GAP_S:
                return False
            if original.is_keyframe:
                key_frame_s = time_s
            for packet in without_messages.filter(original):
                packet.stream, packet.time_base = copy, time_base
                output.mux(packet)
    return True


def _encode(video: Video, destination: Path, progress: Progress) -> None:
    info = video.info
    long_side = min(ENCODED_LONG_SIDE, max(info.width, info.height))
    width, height = fit(info.width, info.height, long_side)
    size = width + width % 2, height + height % 2  # yuv420p has no odd sizes.

    def frames() -> Iterator[av.VideoFrame]:
        for frame in video.frames(size, "yuv420p"):
            progress(min(frame.time / info.duration_s, 1))
            yield frame

    write_h264(destination, frames(), size=size, frame_rate=info.frame_rate)
