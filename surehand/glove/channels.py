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
Place = Literal["wrist", "hand", "forearm"]


class Channel(Value):
    name: str
    kind: ChannelKind
    unit: str | None = None
    finger: Finger | None = None
    joint: Joint | None = None
    axis: Axis | None = None
    side: Side | None = None
    """The hand that it is on. A device that records one hand may leave it out."""
    sensor: str | None = None
    """The physical sensor, such as `Sensor #1` or `left_wrist`, where the file names one."""
    place: Place | None = None
    """Where the sensor is worn, if not on a finger."""


FINGERS: tuple[Finger, ...] = ("thumb", "index", "middle", "ring", "little")
JOINTS: tuple[Joint, ...] = ("mcp", "pip", "dip")
PLACES: tuple[Place, ...] = ("wrist", "hand", "forearm")
AXES: tuple[Axis, ...] = ("x", "y", "z")
RATES: tuple[ChannelKind, ...] = ("gyroscope", "velocity")
VECTORS: tuple[ChannelKind, ...] = (*RATES, "position", "accelerometer")
LENGTH_UNITS_M = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254}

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
