"""Tasks to start from. Their rubrics ask only what a video of one person's hands can show."""

from typing import Any

from app.sessions.tasks.rubrics import RubricContent, RubricItem


def _item(label: str, poor: str, fair: str, good: str) -> RubricItem:
    return RubricItem(label=label, anchors=[poor, "", fair, "", good])


_CARE = _item(
    "Care of the material",
    "Crushes, tears or drags it again and again",
    "Mostly gentle, with an occasional rough moment",
    "Uses no more force than the step needs",
)
_ECONOMY = _item(
    "Economy of movement",
    "Many movements achieve nothing",
    "Gets there, with some detours",
    "Every movement serves the task",
)
_HANDLING = _item(
    "Handling",
    "Fumbles, and keeps changing grip",
    "In control, though stiff at times",
    "Instruments and thread go where they are meant to",
)
_FLOW = _item(
    "Flow",
    "Stops often to work out what comes next",
    "Knows the steps, with pauses between some",
    "Each step sets up the next",
)
_RESULT = _item(
    "Result",
    "Would have to be done again",
    "Would hold, but is uneven",
    "Secure and even, with the right tension",
)
_KNOT_STEPS = [
    "Lays each throw flat, alternating direction",
    "Ties at least three throws",
    "Leaves tails of about 5 mm",
]
_SUTURE_STEPS = [
    "Holds the needle about two thirds of the way from its tip",
    "Enters at a right angle to the surface",
    "Turns the wrist along the needle's curve",
    "Takes equal bites on both sides",
]
_SUTURE_ERRORS = [
    "The knot slips or comes undone",
    "The wound edges do not meet",
    "The thread tears through the material",
    "Handles the needle's tip with the fingers",
]

CAMERA_ADVICE = (
    "Stand the phone on something steady, on its side, across the table from you and about an "
    "arm's length away. Tilt it down until both hands and the pad fill the picture, with your "
    "face and badge out of it. Do not move it while it records."
)


def _rubric(checklist: list[str], critical_errors: list[str]) -> RubricContent:
    items = [_CARE, _ECONOMY, _HANDLING, _FLOW, _RESULT]
    return RubricContent(items=items, checklist=checklist, critical_errors=critical_errors)


GENERAL_RUBRIC = _rubric([], ["The result would not hold", "Handles a sharp unsafely"])

READY_MADE: list[dict[str, Any]] = [
    {
        "name": "Simple interrupted suture",
        "description": "Close the cut in the pad with three separate stitches about 1 cm apart, "
        "each entering 5 mm from the edge. Tie each with the instrument, and cut the tails. Place "
        "all three in one go, at your own pace.",
        "attempt": "one_go",
        "stitches": 3,
        "rubric": _rubric([*_SUTURE_STEPS, *_KNOT_STEPS], _SUTURE_ERRORS),
    },
    {
        "name": "Running suture",
        "description": "Anchor the thread with a knot at one end of the cut. Close it with one "
        "continuous thread, in bites about 1 cm apart, and tie off on the last loop. Start and end "
        "with your hands at rest.",
        "attempt": "one_go",
        "rubric": _rubric(
            [*_SUTURE_STEPS, "Keeps the same tension along the line", *_KNOT_STEPS], _SUTURE_ERRORS
        ),
    },
    {
        "name": "Knot tying",
        "description": "Pass a tie around the tube, and tie a square knot of at least three throws "
        "with two hands, without lifting the tube. Start and end every knot with your hands at "
        "rest.",
        "attempt": "repetitions",
        "rubric": _rubric(
            [*_KNOT_STEPS[:2], "Takes each throw down with a finger", "Keeps the tube still"],
            ["The knot slips or comes undone", "A gap is left under the knot", "The tie breaks"],
        ),
    },
]
"""Each is the fields of a `TaskInput`."""
