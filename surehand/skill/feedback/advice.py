"""Plain words from a trainee's own numbers: where they stand, what improved, what to practise."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Literal, NamedTuple

from pydantic import Field, computed_field

from surehand.motion.metric import Metric, values_of
from surehand.skill.feedback.ranges import ExpertRange
from surehand.skill.feedback.trends import LEAST_GAIN

MetricSource = Literal["glove", "video"]
Standing = Literal["within", "better", "short", "above", "below"]

NOT_MEASURED = (
    "Motion does not show the quality of the knot, the tension of the thread or how the tissue was "
    "treated. Only a rater can judge those."
)
EARLIER_ATTEMPTS = 3
_FILES = {"glove": "glove recording", "video": "video"}
_STANDINGS: dict[Standing, str] = {
    "within": "within their range",
    "better": "better",
    "short": "short of it",
    "above": "outside it but neither better nor worse",
}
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


class ComparedMetric(Metric):
    """A row of a report's table."""

    experts: ExpertRange | None = None
    not_compared: str | None = None
    """Why a measured figure has no experts' range."""
    earlier: list[float] = Field(default_factory=list)
    """The like figures of the trainee's last attempts, oldest first."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def standing(self) -> Standing | None:
        """Against the experts' range. It is above or below where neither direction is better."""
        if self.value is None or self.experts is None:
            return None
        if self.experts.low <= self.value <= self.experts.high:
            return "within"
        higher = self.value > self.experts.high
        if self.better is None:
            return "above" if higher else "below"
        return "better" if higher == (self.better == "higher") else "short"


class ComparisonTable(NamedTuple):
    source: MetricSource
    rows: Sequence[ComparedMetric]
    incomplete: str | None = None


class Advice(NamedTuple):
    source: MetricSource
    key: str
    text: str


def where_they_stand(tables: Sequence[ComparisonTable], *, waiting: bool = False) -> str:
    """A sentence for each table, whose counts are those of its rows."""
    measured = [each for each in tables if each.incomplete or values_of(each.rows)]
    if not measured:
        if waiting:
            return "Your movement is being measured."
        reasons = (row.withheld for table in tables for row in table.rows if row.withheld)
        return f"Your movement has not been measured in this session. {next(reasons, '')}".strip()
    if len(measured) == 1:
        return _stand(measured[0], "This attempt", "")
    return " ".join(
        _stand(each, f"The {_FILES[each.source]}", f" from the {each.source}") for each in measured
    )


def _stand(table: ComparisonTable, subject: str, origin: str) -> str:
    if table.incomplete:
        return f"{subject} is incomplete, so it is compared with nothing. {table.incomplete}"
    rows = [row for row in table.rows if row.value is not None]
    counts = Counter(row.standing for row in rows if row.standing)
    if not counts:
        reason = next((row.not_compared for row in rows if row.not_compared), "")
        nothing = f"There are no experts' figures to compare with yours{origin}."
        return f"{nothing} {reason}".strip()
    counts["above"] += counts.pop("below", 0)
    said = [
        f"{counts[standing]} {'is' if counts[standing] == 1 else 'are'} {words}"
        for standing, words in _STANDINGS.items()
        if counts[standing] or standing == "within"
    ]
    listed = " and ".join(filter(None, [", ".join(said[:-1]), said[-1]]))
    figures = f"{counts.total()} figure{'' if counts.total() == 1 else 's'}"
    return f"Of {figures}{origin} compared with the experts', {listed}."


def what_improved(tables: Sequence[ComparisonTable]) -> str:
    if tables and all(table.incomplete for table in tables):
        return "An incomplete attempt is not compared with your earlier ones."
    repeated = [row for _, row in _judged(tables) if row.earlier]
    if not repeated:
        return "There is no earlier attempt, measured alike, to compare this one with."
    best = max(repeated, key=_gain)
    if _gain(best) < LEAST_GAIN:
        return "Your movement was no better than in your last attempts."
    return (
        f"{best.label} improved, from {_said(best, median(best.earlier))} in your last attempts "
        f"to {_said(best, best.value)}."
    )


def what_to_practise(tables: Sequence[ComparisonTable]) -> Advice | None:
    """The measure farthest from the experts or, where there are none, the one that slipped most."""
    drilled = [
        (source, row)
        for source, row in _judged(tables)
        if row.key in _DRILLS and row.standing in ("short", None)
    ]
    if not drilled:
        return None
    source, worst = max(drilled, key=lambda each: (_shortfall(each[1]), -_gain(each[1])))
    if worst.standing == "short" and worst.experts:
        against = f"the experts' is typically {_said(worst, worst.experts.median)}"
    elif _gain(worst) <= -LEAST_GAIN:
        against = f"in your last attempts it was {_said(worst, median(worst.earlier))}"
    else:
        return None
    own = f"{worst.label} was {_said(worst, worst.value)}"
    return Advice(source, worst.key, f"{_DRILLS[worst.key]} {own}, and {against}.")


def nothing_to_single_out(tables: Sequence[ComparisonTable]) -> str:
    rows = [row for _, row in _judged(tables)]
    if short := [row.label.lower() for row in rows if row.standing == "short"]:
        return (
            f"Only your {' and '.join(dict.fromkeys(short))} fell short of the experts'. Do not "
            "hurry: ask a rater which step to work on."
        )
    if any(row.experts or row.earlier for row in rows):
        return "Nothing in your movement stands out. Ask a rater to look at the result."
    if tables and all(table.incomplete for table in tables):
        return "Record the whole attempt, from before the first stitch until after the last."
    return "Record another attempt, so that this one has something to be compared with."


def _judged(tables: Sequence[ComparisonTable]) -> list[tuple[MetricSource, ComparedMetric]]:
    return [
        (table.source, row)
        for table in tables
        for row in table.rows
        if row.better and row.value is not None
    ]


def _gain(row: ComparedMetric) -> float:
    """On the last few attempts, as a share of the larger figure."""
    if row.value is None or not row.earlier or row.value == (usual := median(row.earlier)):
        return 0
    rise = (row.value - usual) / max(abs(row.value), abs(usual))
    return rise if row.better == "higher" else -rise


def _shortfall(row: ComparedMetric) -> float:
    """How far it lies outside the experts' range, on the worse side, in widths of the range."""
    if row.standing != "short" or row.value is None or row.experts is None:
        return 0
    experts = row.experts
    gap = max(experts.low - row.value, row.value - experts.high)
    # Experts who all score alike, as on idle time, would make any gap look endless.
    return gap / max(experts.high - experts.low, abs(experts.median) / 10, gap / 5)


def _said(row: ComparedMetric, value: float | None) -> str:
    """With the three digits that the table shows."""
    rounded = float(f"{value:.3g}")
    number = f"{rounded:,.0f}" if abs(rounded) >= 100 else f"{rounded:g}"
    return number + ("%" if row.unit == "%" else f" {row.unit}".rstrip())
