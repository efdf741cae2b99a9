"""A video's frames, upright and timed from zero, whatever made the file."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import av
import av.filter
import numpy as np
from av.container import InputContainer

from surehand.errors import InputError
from surehand.geometry.images import Image, fit
from surehand.video.info import VideoInfo, VideoLimits
from surehand.video.io import containers, filtering

DEFAULT_LIMITS = VideoLimits()

TICK = Fraction(1, 90_000)
"""The time base of every frame that is handed out."""


def time_of(frame: av.VideoFrame) -> float:
    """In seconds, of a frame that was handed out or is to be encoded. Those all have a time."""
    assert frame.time is not None
    return frame.time


def probe(path: Path, *, name: str) -> VideoInfo:
    """Describe a video from its first frames, or refuse it."""
    return VideoReader(path, name=name).info


class VideoReader:
    """A file known to hold video within the limits. Each reading opens it afresh."""

    def __init__(
        self, path: Path, *, name: str | None = None, limits: VideoLimits = DEFAULT_LIMITS
    ) -> None:
        name = name or path.name
        self.path, self.name, self.limits = path, name, limits
        self._kept_filters = cache(self._filters)
        self.damaged = False
        """Whether a reading so far met missing or broken data."""
        with self.open() as (container, stream):
            self._check_size(stream.cctx.width, stream.cctx.height)
            opening = list(islice(self._decode(container, stream), 2))
            if len(opening) < 2:
                raise InputError(
                    f"{name} holds no moving picture: it is a still, or is cut off at its start. "
                    "Upload the whole video."
                )
            self.first_frame = first = opening[0]
            self.start_s = containers.stamp_s(first, stream) or 0.0
            """The first frame's time on the file's own clock."""
            self.quarter_turns = filtering.quarter_turns(first)
            """Anticlockwise, which make the stored picture upright."""
            size = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
            width, height = size[::-1] if self.quarter_turns % 2 else size
            self._check_size(width, height)
            rate = float(stream.average_rate or stream.guessed_rate or 30)
            self.info = VideoInfo(
                width=width,
                height=height,
                duration_s=max(containers.end_s(container, stream) - self.start_s, 2 / rate),
                frame_rate=rate,
                codec=stream.cctx.codec.canonical_name,
            )
        self._check_duration(self.info.duration_s)

    @property
    def is_hdr(self) -> bool:
        return filtering.is_hdr(self.first_frame)

    def open(self) -> AbstractContextManager[tuple[InputContainer, av.VideoStream]]:
        return containers.open_video(self.path, name=self.name)

    def frames(
        self, size: tuple[int, int], pixel_format: str, *, start_s: float = 0
    ) -> Iterator[av.VideoFrame]:
        """Upright, progressive, standard-range frames of `size`, from `start_s` on."""
        with self.open() as (container, stream):
            stream.cctx.thread_type = "AUTO"
            # MPEG-TS has no index and lands on any frame, so leave room for a key frame.
            lead_s = 10 if container.format.name == "mpegts" else 0
            if start_s > lead_s:
                container.seek(int((self.start_s + start_s - lead_s) * av.time_base))
            interlaced = self.first_frame.interlaced_frame
            # Tone mapping takes seconds to set up, so filters that hold no frame back are kept.
            graph = (self._filters if interlaced else self._kept_filters)(size, pixel_format)
            for frame in self._timed(self._decode(container, stream), stream):
                if time_of(frame) >= start_s:
                    graph.vpush(frame)
                    yield from filtering.drain(graph)
            if interlaced:
                graph.vpush(None)
                yield from filtering.drain(graph)

    def images(self, long_side: int, *, start_s: float = 0) -> Iterator[tuple[float, Image]]:
        """Each frame's time and picture, scaled once to `long_side`."""
        size = fit(self.info.width, self.info.height, long_side)
        for frame in self.frames(size, "rgb24", start_s=start_s):
            yield time_of(frame), frame.to_ndarray().astype(np.uint8, copy=False)

    def _decode(self, container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
        # Truncated files may end without an error. Sound may outlast the picture, so the end
        # that was reached in any stream is what to compare with the declared one.
        reached_s = 0.0
        try:
            for packet in container.demux():
                reached_s = max(reached_s, containers.packet_end_s(packet))
                if packet.stream_index == stream.index and packet.size:
                    self.damaged |= packet.is_corrupt
                    yield from self._decode_packet(stream, packet)
        except (av.FFmpegError, IndexError):  # PyAV's answer to a stream that appears midway
            self.damaged = True
        yield from self._decode_packet(stream, None)
        self.damaged |= containers.is_cut_off(container, reached_s)

    def _decode_packet(
        self, stream: av.VideoStream, packet: "av.Packet[Any] | None"
    ) -> list[av.VideoFrame]:
        try:
            return stream.decode(packet)
        except av.FFmpegError:
            self.damaged = True
            return []

    def _timed(
        self, frames: Iterator[av.VideoFrame], stream: av.VideoStream
    ) -> Iterator[av.VideoFrame]:
        step_s = 1 / self.info.frame_rate
        origin_s, last_s = self.start_s, -step_s
        for frame in frames:
            stamp_s = containers.stamp_s(frame, stream)
            if stamp_s is not None and stamp_s - origin_s < last_s - 1:
                origin_s = stamp_s - last_s - step_s  # Joined recordings restart their clock.
            time_s = last_s + step_s if stamp_s is None else stamp_s - origin_s
            if time_s > last_s + TICK:
                self._check_duration(time_s)
                frame.pts, frame.time_base, last_s = round(time_s / TICK), TICK, time_s
                yield frame

    def _filters(self, size: tuple[int, int], pixel_format: str) -> av.filter.Graph:
        return filtering.upright(self.first_frame, size, pixel_format, time_base=TICK)

    def _check_size(self, width: int, height: int) -> None:
        long_side, short_side = self.limits.long_side, self.limits.long_side * 9 // 16
        if max(width, height) > long_side or min(width, height) > short_side:
            raise InputError(
                f"{self.name} is {width} by {height} pixels, and the limit is "
                f"{long_side} by {short_side}. "
                "Export it at a lower resolution."
            )

    def _check_duration(self, duration_s: float) -> None:
        if duration_s > self.limits.hours * 3600:
            raise InputError(
                f"{self.name} lasts {math.ceil(duration_s / 60)} minutes or more, and the limit is "
                f"{self.limits.hours:g} hours. Cut it into one video for each task."
            )
