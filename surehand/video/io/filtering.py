"""FFmpeg's filters that make any camera's frames upright, progressive and of standard range."""

from collections.abc import Iterator
from fractions import Fraction

import av
import av.filter
from av.video.reformatter import ColorTrc

_QUARTER_TURNS: dict[int, list[tuple[str, str | None]]] = {
    0: [],
    1: [("transpose", "cclock")],
    2: [("hflip", None), ("vflip", None)],
    3: [("transpose", "clock")],
}
_HDR = (ColorTrc.SMPTE2084, ColorTrc.ARIB_STD_B67)
# A step of its own, since inside the first scaling it would run on every source pixel.
_TONE_MAPPING = [("scale", "out_transfer=bt709:out_primaries=bt709:intent=perceptual")]


def quarter_turns(frame: av.VideoFrame) -> int:
    return round(frame.rotation / 90) % 4


def is_hdr(frame: av.VideoFrame) -> bool:
    return frame.color_trc in _HDR


def upright(
    frame: av.VideoFrame, size: tuple[int, int], pixel_format: str, *, time_base: Fraction
) -> av.filter.Graph:
    """For frames like `frame`. `size` is that of the upright picture."""
    turns = quarter_turns(frame)
    width, height = size[::-1] if turns % 2 else size
    scale = f"{width}:{height}:flags=area:threads=1"
    if pixel_format != "rgb24":
        scale += ":out_color_matrix=bt709:out_range=tv"
    steps = [
        *([("bwdif", "mode=send_frame")] if frame.interlaced_frame else []),
        # Scaling costs by the source's rows. Every other one is enough while two or more remain.
        *[("field", "top")] * max(0, (frame.height // height).bit_length() - 2),
        ("scale", scale),
        *(_TONE_MAPPING if is_hdr(frame) else []),
        ("format", pixel_format),
        *_QUARTER_TURNS[turns],
        ("settb", str(time_base)),
        ("buffersink", None),
    ]
    graph = av.filter.Graph()
    source = graph.add(
        "buffer",
        video_size=f"{frame.width}x{frame.height}",
        pix_fmt=frame.format.name,
        time_base=str(time_base),
        colorspace=str(frame.colorspace),
        range=str(frame.color_range),
    )
    graph.link_nodes(source, *(graph.add(*step) for step in steps)).configure()
    return graph


def drain(graph: av.filter.Graph) -> Iterator[av.VideoFrame]:
    while True:
        try:
            yield graph.vpull()
        except (av.BlockingIOError, av.EOFError):
            return
