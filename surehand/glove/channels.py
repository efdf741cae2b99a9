"""What each column of a glove recording measures."""

from typing import Literal

from surehand.values import Value

ChannelKind = Literal[
    "bend",
    "accelerometer",
    "gyroscope",
    "position",
    "velocity",
    "orientation",
    "gripper",
    "other",
]
Finger = Literal["thumb", "index", "middle", "ring", "little"]
Joint = Literal["mcp", "pip", "dip"]
Axis = Literal["x", "y", "z"]
Side = Literal["left", "right"]


class Channel(Value):
    name: str
    kind: ChannelKind
    unit: str | None = None
    finger: Finger | None = None
    joint: Joint | None = None
    axis: Axis | None = None
    side: Side | None = None
    """Set only by devices that record both hands."""


FINGERS: tuple[Finger, ...] = ("thumb", "index", "middle", "ring", "little")
JOINTS: tuple[Joint, ...] = ("mcp", "pip", "dip")
AXES: tuple[Axis, ...] = ("x", "y", "z")

PAPER_CHANNELS = (
    *(
        Channel(name=f"{finger}_{joint}", kind="bend", finger=finger, joint=joint)
        for finger in FINGERS
        for joint in JOINTS
        if (finger, joint) != ("thumb", "mcp")
    ),
    *(Channel(name=f"acc_{axis}", kind="accelerometer", axis=axis) for axis in AXES),
    *(Channel(name=f"gyro_{axis}", kind="gyroscope", axis=axis) for axis in AXES),
)
"""The 20 sensors of Costantini et al. (2014), in the paper's order."""
