"""Plain words from a trainee's own numbers: where they stand, what improved, what to practise."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Literal

from surehand.motion.metric import Metric
from surehand.skill.ranges import ExpertRange
from surehand.skill.trends import LEAST_GAIN

Source = Literal["glove", "video"]

NOT_MEASURED = (
    "Motion does not show the quality of the knot, the tension of the thread or how the tissue was "
    "treated. Only a rater can judge those."
)
_RECENT = 3
_DRILLS = {
    "movements": "Line each step up before you start it, so that it takes one movement.",
    "idle_time": "Say the next step to yourself before you finish this one.",
    "path_length": "Keep your hands close to the work, and pull the thread no farther than needed.",
    "wrist_turning": "Set the needle's angle first, so that one turn of the wrist is enough.",
    "finger_travel": "Settle on one grip and keep it through the step.",
    "grasps": "Pick the needle up at the angle that you will use, so that you need not regrasp it.",
    "smoothness": "Slow down until each movement is one sweep, then speed up again.",
    "jerk": "Start and end each movement gently, without snatching.",
    "coordination": "Let your other hand prepare the next step while the first one works.",
    "shape_variation": "Do it the same way every time before you try to do it faster.",
    "time_variation": "Find a rhythm that you can keep through every repetition.",
}
"""Time has no drill: it falls when the rest improves, and "go faster" rewards sloppy work."""


@dataclass(frozen=True)
class Observation:
    source: Source
    metric: Metric
    experts: ExpertRange | None
    earlier: Sequence[float]
    """The same figure in the trainee's earlier attempts, oldest first."""

    @property
    def _sign(self) -> int:
        return 1 if self.metric.better == "higher" else -1

    @property
    def usual(self) -> float | None:
        return median(self.earlier[-_RECENT:]) if self.earlier else None

    @property
    def gain(self) -> float:
        """On the last few attempts, as a share of the larger figure."""
        value, usual = self.metric.value, self.usual
        if value is None or usual is None or value == usual:
            return 0
        return self._sign * (value - usual) / max(abs(value), abs(usual))

    @property
    def shortfall(self) -> float:
        """How far it lies outside the experts' range, on the worse side, in widths of the range."""
        value, experts = self.metric.value, self.experts
        if value is None or experts is None:
            return 0
        gap = self._sign * ((experts.low if self._sign > 0 else experts.high) - value)
        # Experts who all score alike, as on idle time, would make any gap look endless.
        width = max(experts.high - experts.low, abs(experts.median) / 10, abs(gap) / 5)
        return gap / width if gap > 0 else 0

    def said(self, value: float | None) -> str:
        number = f"{value:.0f}" if abs(value or 0) >= 100 else f"{value:.3g}"
        return number + ("%" if self.metric.unit == "%" else f" {self.metric.unit}".rstrip())


def _judged(observations: Sequence[Observation]) -> list[Observation]:
    return [each for each in observations if each.metric.better and each.metric.value is not None]


def where_they_stand(observations: Sequence[Observation]) -> str:
    compared = [each for each in _judged(observations) if each.experts]
    if not _judged(observations):
        return "Your movement has not been measured in this session."
    if not compared:
        return (
            "Your movement can be set beside the experts' once three of them have done this task."
        )
    matched = sum(each.shortfall == 0 for each in compared)
    if not matched:
        return "Your movement is not yet in the experts' range on any measure."
    return f"Your movement matches the experts' on {matched} of {len(compared)} measures."


def what_improved(observations: Sequence[Observation]) -> str:
    repeated = [each for each in _judged(observations) if each.earlier]
    if not repeated:
        return "There is no earlier attempt to compare this one with."
    best = max(repeated, key=lambda each: each.gain)
    if best.gain < LEAST_GAIN:
        return "Your movement was no better than in your last attempts."
    return (
        f"{best.metric.label} improved, from {best.said(best.usual)} in your last attempts to "
        f"{best.said(best.metric.value)}."
    )


def what_to_practise(observations: Sequence[Observation]) -> tuple[Observation, str] | None:
    """The measure farthest from the experts or, failing that, the one that slipped most."""
    drilled = [each for each in _judged(observations) if each.metric.key in _DRILLS]
    if not drilled:
        return None
    worst = max(drilled, key=lambda each: (each.shortfall, -each.gain))
    if worst.shortfall and worst.experts:
        against = f"the experts' is typically {worst.said(worst.experts.median)}"
    elif worst.gain <= -LEAST_GAIN:
        against = f"in your last attempts it was {worst.said(worst.usual)}"
    else:
        return None
    own = f"{worst.metric.label} was {worst.said(worst.metric.value)}"
    return worst, f"{_DRILLS[worst.metric.key]} {own}, and {against}."


def nothing_to_single_out(observations: Sequence[Observation]) -> str:
    if any(each.experts or each.earlier for each in _judged(observations)):
        return "Nothing in your movement stands out. Ask a rater to look at the result."
    return "Record another attempt, so that this one has something to be compared with."
