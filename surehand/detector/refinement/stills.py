"""Single frames with marked boxes, which show people what a cycle did or ask them for labels."""

from dataclasses import dataclass
from typing import Literal

from surehand.values import Value

FrameUse = Literal["training", "validation"]
StillKind = Literal["out_of_place", "fleeting", "gap", "missing_hand", "clip"]
BoxRole = Literal["kept", "dropped", "added", "before", "after"]
Corners = tuple[float, float, float, float]
"""x1, y1, x2, y2, as shares of the picture's width and height."""

REVIEW_FRAMES_OF_EACH_USE = 12
NEAR_S = 1.0
"""Frames closer than this show much the same, so they may not lie on both sides of a split."""


class MarkedBox(Value):
    xyxy: Corners
    role: BoxRole


@dataclass(frozen=True)
class Still:
    video: int
    """Its place in the refinement's list."""
    time_s: float
    jpeg: bytes
    boxes: list[MarkedBox]
