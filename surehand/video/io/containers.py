"""The one place where a video's file is opened, and what each format says of its times."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition

from surehand.errors import InputError

# Other formats include playlists, with which an upload could have any local file read.
_OPTIONS = {"format_whitelist": "mov,matroska,avi,asf,mpegts", "protocol_whitelist": "file"}
_DURATION_SLACK_S = 0.5


@contextmanager
def open_video(path: Path, *, name: str) -> Iterator[tuple[InputContainer, av.VideoStream]]:
    """The file, and the largest of its moving pictures."""
    try:
        container = av.open(f"file:{path}", container_options=_OPTIONS)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}.") from error
    except av.ArgumentError as error:
        raise InputError(
            f"{name} is not a video, but something else, such as a picture, a playlist "
            "or sound. Use an MP4, MOV, MKV, WebM, AVI, WMV or MTS file."
        ) from error
    except av.FFmpegError as error:
        raise InputError(
            f"{name} cannot be opened: it is cut off, damaged or not a video. "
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
            raise InputError(f"{name} has no picture, only sound. Upload the video.")
        if not _pixels(stream):
            raise InputError(
                f"{name} is damaged, or in an encoding that cannot be read. "
                "Export it again as H.264."
            )
        yield container, stream


def end_s(container: InputContainer, stream: av.VideoStream) -> float:
    # ASF gives each stream the whole file's end in place of its duration.
    if stream.duration and stream.time_base and container.format.name != "asf":
        return float(((stream.start_time or 0) + stream.duration) * stream.time_base)
    # A browser's recorder declares no duration.
    return _declared_end_s(container) or max(map(packet_end_s, container.demux(stream)))


def is_cut_off(container: InputContainer, reached_s: float) -> bool:
    """Whether a file whose packets ran out at `reached_s` should have held more."""
    size = (container.format.name == "mpegts" and container.size) or 0
    in_mid_packet = bool(size) and all(size % packet_size for packet_size in (188, 192, 204))
    return in_mid_packet or reached_s < _declared_end_s(container) - _DURATION_SLACK_S


def _pixels(stream: av.VideoStream) -> int:
    codec = stream.cctx
    return codec.width * codec.height if codec else 0


def stamp_s(frame: av.VideoFrame, stream: av.VideoStream) -> float | None:
    # AVI stores no presentation times, and those that FFmpeg makes up are out of order.
    stamp = frame.dts if stream.container.format.name == "avi" else frame.best_effort_timestamp
    return None if stamp is None or not stream.time_base else float(stamp * stream.time_base)


def packet_end_s(packet: "av.Packet[Any]") -> float:
    stamp = packet.dts if packet.pts is None else packet.pts
    return 0.0 if stamp is None else float((stamp + (packet.duration or 0)) * packet.time_base)


def _declared_end_s(container: InputContainer) -> float:
    if not container.duration:
        return 0.0
    # Matroska and ASF count their duration from zero, and the others from their first packet.
    from_zero = container.format.name.startswith(("matroska", "asf"))
    return (container.duration + (0 if from_zero else container.start_time or 0)) / av.time_base
