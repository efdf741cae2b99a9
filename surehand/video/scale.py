"""The size of a video's pixels, from a line of known length on its camera's reference frame."""

import math
from typing import TYPE_CHECKING, Self

from pydantic import ConfigDict, Field, model_validator

from surehand.values import Value
from surehand.video.privacy.markings import Share

if TYPE_CHECKING:
    from surehand.video.io.decoding import VideoReader
    from surehand.video.privacy.view_matching import ReferenceView

SHORTEST_LINE = 0.02


class KnownLength(Value):
    """A line whose ends are x, y, as shares of the upright picture."""

    model_config = ConfigDict(extra="forbid")

    start: tuple[Share, Share]
    end: tuple[Share, Share]
    mm: float = Field(ge=1, le=10_000)

    @model_validator(mode="after")
    def _long_enough(self) -> Self:
        if math.dist(self.start, self.end) < SHORTEST_LINE:
            raise ValueError("the line is too short to measure by; draw along something longer")
        return self

    def mm_per_pixel(self, width: int, height: int) -> float:
        (x1, y1), (x2, y2) = self.start, self.end
        return self.mm / math.hypot((x2 - x1) * width, (y2 - y1) * height)


def mm_per_pixel_in(
    video: "VideoReader", length: KnownLength, view: "ReferenceView | None"
) -> float | None:
    """For upright source pixels. None unless the video shows `view` throughout."""
    if view is None or not view.holds_throughout(video):
        return None
    return length.mm_per_pixel(video.info.width, video.info.height)
