"""What each metric is called and what it means, in an educator's words."""

from dataclasses import dataclass
from typing import Literal

from surehand.motion.metric import Metric


@dataclass(frozen=True)
class Definition:
    key: str
    label: str
    better: Literal["lower", "higher"] | None
    description: str

    def measured(self, value: float | None, unit: str, *, otherwise: str | None = None) -> Metric:
        """The metric with its value, or withheld for the reason `otherwise` if there is none."""
        return Metric(
            key=self.key,
            label=self.label,
            unit=unit,
            description=self.description,
            better=self.better,
            value=value,
            withheld=otherwise if value is None else None,
        )


DURATION = Definition("duration", "Time", "lower", "From the first movement to the last.")
PATH_LENGTH = Definition(
    "path_length",
    "Path length",
    "lower",
    "How far the hands travelled while in view. A shorter path is more economical.",
)
DOMINANT_PATH_LENGTH = Definition(
    "dominant_path_length",
    "Path length, dominant hand",
    "lower",
    "How far the dominant hand travelled while in view.",
)
NON_DOMINANT_PATH_LENGTH = Definition(
    "non_dominant_path_length",
    "Path length, other hand",
    "lower",
    "How far the non-dominant hand travelled while in view.",
)
MOVEMENTS = Definition(
    "movements",
    "Number of movements",
    "lower",
    "How often a hand sped up and slowed down again. Corrections and second tries add to it.",
)
IDLE_TIME = Definition(
    "idle_time",
    "Idle time",
    "lower",
    "Time in pauses of half a second or more with no hand moving.",
)
SPEED = Definition("speed", "Speed", None, "The dominant hand's average speed while it was moving.")
SMOOTHNESS = Definition(
    "smoothness",
    "Smoothness",
    "higher",
    "How fluent the movement was, as spectral arc length. Nearer zero is smoother.",
)
JERK = Definition(
    "jerk",
    "Freedom from jerks",
    "higher",
    "How gently speed changed, as log dimensionless jerk. Nearer zero is gentler.",
)
NON_DOMINANT_SHARE = Definition(
    "non_dominant_share",
    "Use of the other hand",
    None,
    "The non-dominant hand's share of all travel. At 50% both hands travel equally far.",
)
COORDINATION = Definition(
    "coordination",
    "Hands working together",
    "higher",
    "Whether the hands move at the same moments (towards 1) or take turns (0 and below).",
)
WORKING_AREA = Definition(
    "working_area",
    "Working area",
    None,
    "The area in which the dominant hand spent 95% of its time. It says little about skill alone.",
)
WRIST_TURNING = Definition(
    "wrist_turning",
    "Wrist turning",
    "lower",
    "How far the wrist turned, in all directions together. Less is more economical.",
)
FINGER_TRAVEL = Definition(
    "finger_travel",
    "Finger travel",
    "lower",
    "How far the finger joints bent and straightened, as a multiple of each joint's own range.",
)
GRASPS = Definition(
    "grasps",
    "Grasps",
    "lower",
    "How often the grip opened and closed, in whole cycles. Regrasping adds to it.",
)
TIME_VARIATION = Definition(
    "time_variation",
    "Variation in time",
    "lower",
    "How much the time differed from one repetition to the next, as a share of the average.",
)
SHAPE_VARIATION = Definition(
    "shape_variation",
    "Variation in movement",
    "lower",
    "The share of the movement that differed between repetitions. At 0% they were all alike.",
)

DEFINITIONS = tuple(value for value in list(globals().values()) if isinstance(value, Definition))
