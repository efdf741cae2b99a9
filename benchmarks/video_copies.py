"""Copies of a video as other cameras would have saved it."""

from fractions import Fraction
from itertools import islice
from pathlib import Path

import av
import av.filter

TICK = Fraction(1, 90_000)


def write_copy(source: Path, path: Path, *filters: str, rotation: int = 0, crf: int = 20) -> Path:
    """Encode as H.264 through FFmpeg filters, each written `name=arguments`."""
    with av.open(source) as original, av.open(path, "w") as output:
        picture = original.streams.video[0]
        graph = av.filter.Graph()
        steps = [graph.add(*step.split("=", 1)) for step in (*filters, f"settb={TICK}")]
        graph.link_nodes(graph.add_buffer(template=picture), *steps, graph.add("buffersink"))
        graph.configure()
        stream = None
        for frame in original.decode(picture):
            graph.vpush(frame)
            for filtered in _ready(graph):
                if stream is None:
                    options = {"preset": "veryfast", "crf": str(crf)}
                    stream = output.add_stream("libx264", picture.average_rate, options=options)
                    stream.cctx.width, stream.cctx.height = filtered.width, filtered.height
                    stream.time_base = stream.cctx.time_base = TICK
                    stream.set_display_rotation(rotation)
                filtered.pict_type = av.video.frame.PictureType.NONE
                output.mux(stream.encode(filtered))
        output.mux(stream.encode(None))
    return path


def write_loop(source: Path, path: Path, *, seconds: float) -> Path:
    """The source over and over, without encoding it again."""
    with av.open(path, "w") as output:
        copy, start = None, 0
        while True:
            with av.open(source) as original:
                picture = original.streams.video[0]
                copy = copy or output.add_stream_from_template(picture)
                for packet in islice(original.demux(picture), picture.frames):
                    packet.pts, packet.dts = packet.pts + start, packet.dts + start
                    if packet.dts * packet.time_base > seconds:
                        return path
                    packet.stream = copy
                    output.mux(packet)
                start += picture.duration


def _ready(graph: av.filter.Graph) -> list[av.VideoFrame]:
    frames = []
    while True:
        try:
            frames.append(graph.vpull())
        except av.BlockingIOError:
            return frames
