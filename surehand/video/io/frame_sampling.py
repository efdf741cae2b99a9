"""A few pictures of a video, without decoding all of it."""

from collections.abc import Iterator
from contextlib import suppress

import av
import numpy as np
from av.container import InputContainer

from surehand.errors import InputError
from surehand.geometry.images import Image, fit
from surehand.video.io.decoding import VideoReader

_WORTH_SEEKING_S = 1.0
_PIXELS_DECODED_AT_ONCE = 300_000_000
"""About a second's work."""


def image_at(video: VideoReader, time_s: float, long_side: int) -> Image:
    """The frame that a player shows at this time."""
    start_s = max(time_s - 0.999 / video.info.frame_rate, 0)
    shown = None
    if time_s <= video.info.duration_s:
        for frame_s, image in video.images(long_side, start_s=start_s):
            if shown is not None and frame_s > time_s + 1e-3:
                break
            shown = image
    if shown is None:
        raise InputError(f"{video.name} has no frame at {time_s:g} s. Choose an earlier one.")
    return shown


def spread_images(video: VideoReader, count: int, long_side: int) -> Iterator[Image]:
    """An upright picture from each of `count` equal stretches; fewer if the video breaks off."""
    step_s = video.info.duration_s / count
    with video.open() as (container, stream), suppress(av.FFmpegError):
        frames, reached_s = _decoded(container, stream), video.start_s
        for start_s in video.start_s + step_s * np.arange(count):
            if start_s - reached_s > _WORTH_SEEKING_S:
                container.seek(int((start_s + step_s / 2) * av.time_base))
                frames = _decoded(container, stream)
            frame = next((each for each in frames if (each.time or 0) >= start_s - 1e-3), None)
            if frame is None:
                return
            reached_s = frame.time or 0
            yield _upright(video, frame, long_side)


def quick_images(video: VideoReader, count: int, long_side: int) -> Iterator[Image]:
    """Up to `count` pictures from all through a video: of a large one, key frames only."""
    info = video.info
    if info.duration_s * info.frame_rate * info.width * info.height < _PIXELS_DECODED_AT_ONCE:
        yield from spread_images(video, count, long_side)
        return
    with video.open() as (container, stream), suppress(av.FFmpegError):
        seen: set[float | None] = set()
        for share in (np.arange(count) + 0.5) / count:
            container.seek(int((video.start_s + share * info.duration_s) * av.time_base))
            frame = next(_decoded(container, stream), None)
            if frame is not None and frame.time not in seen:
                seen.add(frame.time)
                yield _upright(video, frame, long_side)


def _upright(video: VideoReader, frame: av.VideoFrame, long_side: int) -> Image:
    """Without tone mapping, which takes seconds to set up and which neither caller needs."""
    width, height = fit(video.info.width, video.info.height, long_side)
    turns = video.quarter_turns
    size = (height, width) if turns % 2 else (width, height)
    picture = frame.reformat(*size, "rgb24", interpolation="AREA", threads=1).to_ndarray()
    return np.ascontiguousarray(np.rot90(picture, turns), np.uint8)


def _decoded(container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    """Passes over what cannot be decoded, as after a seek into the middle of an MPEG-TS file."""
    for packet in container.demux(stream):
        with suppress(av.FFmpegError):
            yield from packet.decode()
