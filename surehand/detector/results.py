"""What a refinement cycle reports, and the choices that follow from a series of them."""

from collections.abc import Sequence
from typing import Literal

from surehand.values import Value

Stage = Literal["labelling", "filtering", "training", "evaluating"]
Recipe = Literal["default", "paper"]

DEFAULT_CYCLES: dict[Recipe, int] = {"default": 2, "paper": 10}

MIN_GAIN = 0.005
"""A cycle must add this much to the best `merit` so far: less is not worth new analyses."""


class DetectorScore(Value):
    """Precision and recall are at confidence 0.25 and IoU 0.5."""

    precision: float
    recall: float
    map50: float
    map50_95: float

    @property
    def merit(self) -> float:
        """Finding the hands and boxing them tightly count alike."""
        return (self.map50 + self.map50_95) / 2


class CycleOutcome(Value):
    number: int
    recipe: Recipe = "default"
    labelled_by: Literal["teacher", "detector"]
    checked_against: Literal["teacher"] | None
    frames_labelled: int
    boxes_labelled: int
    boxes_dropped_by_spatial_filter: int
    boxes_dropped_by_tracking_filter: int
    frames_kept: int
    boxes_kept: int
    frames_missing_a_hand: int = 0
    """Of the frames kept, those whose boxes were learnt and whose background was not."""
    frames_checked: int = 0
    before: DetectorScore | None
    """The cycle's input weights on the held-out frames: agreement, not accuracy."""
    after: DetectorScore | None
    notes: list[str]


def best_cycle(outcomes: Sequence[CycleOutcome]) -> int | None:
    """The number of the cycle to keep, from outcomes in order.

    0 means that the starting detector stays best, and None that nothing independent checked them.
    """
    if not outcomes or outcomes[0].before is None:
        return None
    best, merit = 0, outcomes[0].before.merit
    for outcome in outcomes:
        if outcome.after is not None and outcome.after.merit >= merit + MIN_GAIN:
            best, merit = outcome.number, outcome.after.merit
    return best


def starting_weights_for(outcomes: Sequence[CycleOutcome]) -> int:
    """The cycle whose weights the next one starts from; 0 is the original detector.

    The paper always goes on from the last. The default recipe does not build on a collapse.
    """
    if not outcomes:
        return 0
    best = best_cycle(outcomes)
    return outcomes[-1].number if best is None or outcomes[-1].recipe == "paper" else best
