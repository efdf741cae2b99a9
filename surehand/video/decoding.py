"""The one place where a video is opened, and its frames made upright and timed from zero."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import av
import av.filter
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import ColorTrc
from numpy.typing import NDArray

from surehand.errors import InputError
from surehand.video.results import VideoInfo, VideoLimits

DEFAULT_LIMITS = VideoLimits()

TICK = Fraction(1, 90_000)
"""The time base of every frame that is handed out."""

Image = NDArray[np.uint8]
"""(height, width, 3), RGB."""

# Other formats include playlists, with which an upload could have any local file read.
_OPTIONS = {"format_whitelist": "mov,matroska,avi,asf,mpegts", "protocol_whitelist": "file"}
_QUARTER_TURNS: dict[int, list[tuple[str, str | None]]] = {
    0: [],
    1: [("transpose", "cclock")],
    2: [("hflip", None), ("vflip", None)],
    3: [("transpose", "clock")],
}
_HDR = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
# A step of its own, since inside the first scaling it would run on every source pixel.
_TONE_MAPPING = [("scale", "out_transfer=bt709:out_primaries=bt709:intent=perceptual")]
_DURATION_SLACK_S = 0.5


def fit(width: int, height: int, long_side: int) -> tuple[int, int]:
    """The size of the same shape whose longer side is `long_side`."""
    scale = long_side / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


def probe(path: Path, *, name: str) -> VideoInfo:
    """Describe a video from its first frames, or refuse it."""
    return Video(path, name=name).info


class Video:
    """A file known to hold video within the limits. Each reading opens it afresh."""

    def __init__(self, path: Path, *, name: str, limits: VideoLimits = DEFAULT_LIMITS) -> None:
        self.path, self.name, self.limits = path, name, limits
        self._kept_filters = cache(self._filters)
        self.damaged = False
        """Whether a reading so far met missing or broken data."""
        with self.open() as (container, stream):
            self._check_size(stream.codec_context.width, stream.codec_context.height)
            opening = list(islice(self._decode(container, stream), 2))
            if len(opening) < 2:
                raise InputError(
                    f"{name} holds no moving picture: it is a still, or is cut off at its start. "
                    "Upload the whole video."
                )
            self.first_frame = first = opening[0]
            self.start_s = _stamp_s(first, stream) or 0.0
            """The first frame's time on the file's own clock."""
            self._turns = round(first.rotation / 90) % 4
            size = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
            width, height = size[::-1] if self._turns % 2 else size
            self._check_size(width, height)
            rate = float(stream.average_rate or stream.guessed_rate or 30)
            self.info = VideoInfo(
                width=width,
                height=height,
                duration_s=max(self._end_s(container, stream) - self.start_s, 2 / rate),
                frame_rate=rate,
                codec=stream.codec_context.codec.canonical_name,
            )
        self._check_duration(self.info.duration_s)

    @property
    def is_hdr(self) -> bool:
        return self.first_frame.color_trc in _HDR

    @contextmanager
    def open(self) -> Iterator[tuple[InputContainer, av.VideoStream]]:
        try:
            container = av.open(
                f"file:{self.path}", container_options=_OPTIONS, metadata_errors="ignore"
            )
        except OSError as error:
            raise InputError(f"{self.name} cannot be read: {error.strerror}.") from error
        except av.ArgumentError as error:
            raise InputError(
                f"{self.name} is not a video, but something else, such as a picture, a playlist "
                "or sound. Use an MP4, MOV, MKV, WebM, AVI, WMV or MTS file."
            ) from error
        except av.FFmpegError as error:
            raise InputError(
                f"{self.name} cannot be opened: it is cut off, damaged or not a video. "
                "Copy it from the camera again."
            ) from error
        with container:
            moving = (
                stream
                for stream in container.streams.video
                if not stream.disposition & Disposition.attached_pic
            )
            stream = max(moving, key=_pixels, default=None)
            if stream is None:
                raise InputError(f"{self.name} has no picture, only sound. Upload the video.")
            if not _pixels(stream):
                raise InputError(
                    f"{self.name} is damaged, or in an encoding that cannot be read. "
                    "Export it again as H.264."
                )
            yield container, stream

    def frames(
        self, size: tuple[int, int], pixel_format: str, *, start_s: float = 0
    ) -> Iterator[av.VideoFrame]:
        """Upright, progressive, standard-range frames of `size`, from `start_s` on."""
        with self.open() as (container, stream):
            stream.thread_type = "AUTO"
            # MPEG-TS has no index and lands on any frame, so leave room for a key frame.
            lead_s = 10 if container.format.name == "mpegts" else 0
            if start_s > lead_s:
                container.seek(int((self.start_s + start_s - lead_s) * av.time_base))
            interlaced = self.first_frame.interlaced_frame
            # Tone mapping takes seconds to set up, so filters that hold no frame back are kept.
            graph = (self._filters if interlaced else self._kept_filters)(size, pixel_format)
            for frame in self._timed(self._decode(container, stream), stream):
                if frame.time >= start_s:
                    graph.vpush(frame)
                    yield from _drain(graph)
            if interlaced:
                graph.vpush(None)
                yield from _drain(graph)

    def images(self, long_side: int, *, start_s: float = 0) -> Iterator[tuple[float, Image]]:
        """Each frame's time and picture, scaled once to `long_side`."""
        size = fit(self.info.width, self.info.height, long_side)
        for frame in self.frames(size, "rgb24", start_s=start_s):
            yield frame.time, frame.to_ndarray().astype(np.uint8, copy=False)

    def _decode(self, container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
        # Truncated files may end without an error. Sound may outlast the picture, so the end
        # that was reached in any stream is what to compare with the declared one.
        reached_s = 0.0
        try:
            for packet in container.demux():
                reached_s = max(reached_s, _packet_end_s(packet))
                if packet.stream.index == stream.index and packet.size:
                    self.damaged |= packet.is_corrupt
                    yield from self._decode_packet(stream, packet)
        except (av.FFmpegError, IndexError):  # PyAV's answer to a stream that appears midway
            self.damaged = True
        yield from self._decode_packet(stream, None)
        self.damaged |= reached_s < _declared_end_s(container) - _DURATION_SLACK_S
        if container.format.name == "mpegts" and container.size:
            self.damaged |= all(container.size % packet_size for packet_size in (188, 192, 204))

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
            stamp_s = _stamp_s(frame, stream)
            if stamp_s is not None and stamp_s - origin_s < last_s - 1:
                origin_s = stamp_s - last_s - step_s  # Joined recordings restart their clock.
            time_s = last_s + step_s if stamp_s is None else stamp_s - origin_s
            if time_s > last_s + TICK:
                self._check_duration(time_s)
                frame.pts, frame.time_base, last_s = round(time_s / TICK), TICK, time_s
                yield frame

    def _filters(self, size: tuple[int, int], pixel_format: str) -> av.filter.Graph:
        frame = self.first_frame
        width, height = size[::-1] if self._turns % 2 else size
        scale = f"{width}:{height}:flags=area:threads=1"
        if pixel_format != "rgb24":
            scale += ":out_color_matrix=bt709:out_range=tv"
        steps = [
            *([("bwdif", "mode=send_frame")] if frame.interlaced_frame else []),
            ("scale", scale),
            *(_TONE_MAPPING if self.is_hdr else []),
            ("format", pixel_format),
            *_QUARTER_TURNS[self._turns],
            ("settb", str(TICK)),
            ("buffersink", None),
        ]
        graph = av.filter.Graph()
        source = graph.add(
            "buffer",
            video_size=f"{frame.width}x{frame.height}",
            pix_fmt=frame.format.name,
            time_base=str(TICK),
            colorspace=str(frame.colorspace),
            range=str(frame.color_range),
        )
        graph.link_nodes(source, *(graph.add(*step) for step in steps)).configure()
        return graph

    def _end_s(self, container: InputContainer, stream: av.VideoStream) -> float:
        # ASF gives each stream the whole file's end in place of its duration.
        if stream.duration and stream.time_base and container.format.name != "asf":
            return float(((stream.start_time or 0) + stream.duration) * stream.time_base)
        # A browser's recorder declares no duration.
        return _declared_end_s(container) or max(map(_packet_end_s, container.demux(stream)))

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


def _pixels(stream: av.VideoStream) -> int:
    codec = stream.codec_context
    return codec.width * codec.height if codec else 0


def _stamp_s(frame: av.VideoFrame, stream: av.VideoStream) -> float | None:
    # AVI stores no presentation times, and those that FFmpeg makes up are out of order.
    stamp = frame.dts if stream.container.format.name == "avi" else frame.best_effort_timestamp
    return None if stamp is None or not stream.time_base else float(stamp * stream.time_base)


def _packet_end_s(packet: "av.Packet[Any]") -> float:
    stamp = packet.dts if packet.pts is None else packet.pts
    return 0.0 if stamp is None else float((stamp + (packet.duration or 0)) * packet.time_base)


def _declared_end_s(container: InputContainer) -> float:
    if not container.duration:
        return 0.0
    # Matroska and ASF count their duration from zero, and the others from their first packet.
    from_zero = container.format.name.startswith(("matroska", "asf"))
    return (container.duration + (0 if from_zero else container.start_time or 0)) / av.time_base


def _drain(graph: av.filter.Graph) -> Iterator[av.VideoFrame]:
    while True:
        try:
            yield graph.vpull()
        except (av.BlockingIOError, av.EOFError):
            return
