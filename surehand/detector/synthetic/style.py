"""The choices that decide how artificial gloves look."""

from typing import Literal, get_args

from pydantic import Field

from surehand.values import Value

GloveColour = Literal["white", "latex", "blue", "dark-blue", "violet", "green", "brown", "black"]

RGB: dict[GloveColour, tuple[int, int, int]] = {
    "white": (238, 238, 236),
    "latex": (230, 216, 178),
    "blue": (130, 185, 232),
    "dark-blue": (58, 112, 205),
    "violet": (122, 102, 200),
    "green": (92, 178, 158),
    "brown": (158, 116, 78),
    "black": (48, 48, 54),
}


class GloveStyle(Value):
    colours: tuple[GloveColour, ...] = Field(get_args(GloveColour), min_length=1, max_length=100)
    """Each hand gets one of these at random."""
    opacity: float = Field(0.6, gt=0, le=1)
    """Of a painted glove. A 3D glove is opaque."""
    blood: float = Field(0.25, ge=0, le=1)
    """The share of hands with blood on them."""
    method: Literal["auto", "mask", "3d"] = "auto"
    """`auto` paints a hand that has an outline, and models one that has only landmarks."""
