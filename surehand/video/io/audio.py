"""A video's sound, encoded afresh beside a copy of its pictures."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import av
from av.container import OutputContainer

from surehand.video.io.decoding import VideoReader

RATE = 48_000


class SoundTrack:
    """Made before anything is written, and then kept in step with the pictures."""

    def __init__(self, output: OutputContainer, source: VideoReader | None) -> None:
        self._packets: Iterator[av.Packet[av.AudioStream]] = iter(())
        self._output, self._reached_s = output, 0.0
        if source and _has_sound(source):
            self._packets = _encoded(source, output.add_stream("aac", rate=RATE, layout="stereo"))

    def write_until(self, time_s: float) -> None:
        while self._reached_s < time_s and (packet := next(self._packets, None)) is not None:
            self._reached_s = (packet.pts or 0) / RATE
            self._output.mux(packet)


def _has_sound(video: VideoReader) -> bool:
    return next(_frames(video), None) is not None


def _encoded(video: VideoReader, stream: av.AudioStream) -> Iterator["av.Packet[av.AudioStream]"]:
    resampler = av.AudioResampler("fltp", "stereo", RATE)
    written = 0
    # Sound that is damaged, or changes its format, ends there and does not cost the pictures.
    with suppress(ValueError):
        for frame in _frames(video):
            due = written if frame.time is None else round((frame.time - video.start_s) * RATE)
            if due < written - RATE // 20:
                continue
            if due > written + RATE // 20:
                written = due
            for piece in resampler.resample(frame):
                piece.pts, piece.time_base = written, Fraction(1, RATE)
                written += piece.samples
                yield from stream.encode(piece)
    yield from stream.encode(None)


def _frames(video: VideoReader) -> Iterator[av.AudioFrame]:
    with video.open() as (container, _), suppress(av.FFmpegError):
        if stream := next((each for each in container.streams.audio if each.cctx), None):
            yield from container.decode(stream)
