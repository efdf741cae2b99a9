"""What a refinement cycle reports, and the choices that follow from a series of them."""

from collections.abc import Sequence
from typing import Literal

from surehand.detector.training.scores import DetectorScore
from surehand.values import Value

RefinementStage = Literal["labelling", "filtering", "training", "evaluating"]
RefinementRecipe = Literal["default", "paper"]
PaperFilters = Literal["spatial", "tracking", "both"]
Reference = Literal["people", "teacher"]
"""What cycles are scored against. Against the teacher, a score is agreement and not accuracy."""

LATER_CYCLE_SHARE = 0.3
"""How long a later cycle of the default recipe takes, beside the first."""

ENOUGH_CHECKED_FRAMES = 10
"""How many of people's frames must show a hand before cycles are scored against them."""

MIN_GAIN = 0.005
"""A cycle must add this much to the best `merit` so far: less is not worth new analyses."""


class CycleOutcome(Value):
    number: int
    recipe: RefinementRecipe = "default"
    labelled_by: Literal["teacher", "detector"]
    checked_against: Reference | None
    frames_labelled: int
    boxes_labelled: int
    boxes_dropped_by_spatial_filter: int
    boxes_dropped_by_tracking_filter: int
    boxes_added_in_gaps: int = 0
    frames_kept: int
    boxes_kept: int
    frames_missing_a_hand: int = 0
    """Of the frames kept, those whose boxes were learnt and whose background was not."""
    frames_without_boxes: int = 0
    """Of the frames labelled, those left out because no box passed."""
    frames_disputed: int = 0
    """Of the frames kept, those chosen because the detector and the teacher disagree on them."""
    frames_corrected: int = 0
    """People's frames, which were learnt besides those kept."""
    frames_checked: int = 0
    before: DetectorScore | None
    """The cycle's input weights on the held-out frames."""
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
        comparable = outcome.checked_against == outcomes[0].checked_against
        if comparable and outcome.after and outcome.after.merit >= merit + MIN_GAIN:
            best, merit = outcome.number, outcome.after.merit
    return best


def refinement_verdict(outcomes: Sequence[CycleOutcome]) -> str:
    best = best_cycle(outcomes)
    if best is None:
        return "The last cycle's weights are unchecked, and may be worse than the starting ones."
    if best == 0:
        return "No cycle beat the starting detector, so its weights were kept unchanged."
    if outcomes[0].checked_against == "people":
        return f"Cycle {best} is the most accurate on the frames that people labelled."
    return f"Cycle {best} agrees best with the teacher on frames that were held out."


def estimate_seconds_left(
    recipe: RefinementRecipe, *, number: int, elapsed_s: float, share: float, cycles_after: int
) -> float | None:
    """From the pace of the cycle under way, `share` of which is done; None until that shows."""
    if share < 0.1:
        return None
    whole_s = elapsed_s / share
    later_s = whole_s * LATER_CYCLE_SHARE if (recipe, number) == ("default", 1) else whole_s
    return whole_s - elapsed_s + cycles_after * later_s
