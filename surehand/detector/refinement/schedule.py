"""How many cycles a refinement runs, which weights each starts from, and when it stops."""

from collections.abc import Sequence
from typing import NamedTuple

from surehand.detector.refinement.results import CycleOutcome, RefinementRecipe, best_cycle

MOST_CYCLES: dict[RefinementRecipe, int] = {"default": 3, "paper": 10}
PATIENCE: dict[RefinementRecipe, int] = {"default": 1, "paper": 3}
"""How many cycles in a row may fail to improve. The paper's loop can dip and then recover."""


class CyclePlan(NamedTuple):
    cycles: int
    stops_early: bool
    """Whether to stop before `cycles`, once they no longer improve."""


class NextCycle(NamedTuple):
    number: int
    starts_from: int
    """The cycle whose weights it trains on from; 0 is the original detector."""


def plan_cycles(recipe: RefinementRecipe, cycles: int | None = None) -> CyclePlan:
    """Exactly `cycles`, or else as many as improve the detector, up to the recipe's limit."""
    return CyclePlan(cycles or MOST_CYCLES[recipe], stops_early=cycles is None)


def next_cycle(outcomes: Sequence[CycleOutcome], plan: CyclePlan) -> NextCycle | None:
    """From the outcomes so far, in order. None when the refinement is over."""
    stalled = plan.stops_early and bool(outcomes) and has_stopped_improving(outcomes)
    if stalled or len(outcomes) >= plan.cycles:
        return None
    return NextCycle(len(outcomes) + 1, starting_weights_for(outcomes))


def starting_weights_for(outcomes: Sequence[CycleOutcome]) -> int:
    """The cycle whose weights the next one starts from; 0 is the original detector.

    The paper always goes on from the last. The default recipe does not build on a collapse.
    """
    if not outcomes:
        return 0
    best = best_cycle(outcomes)
    return outcomes[-1].number if best is None or outcomes[-1].recipe == "paper" else best


def has_stopped_improving(outcomes: Sequence[CycleOutcome]) -> bool:
    """Whether the guard ends the refinement here. A poor cycle 1 does not rule out cycle 2."""
    last, best = outcomes[-1], best_cycle(outcomes)
    if best is None:
        # A second round on its own labels can collapse, and nothing would notice.
        return last.recipe == "default"
    return last.number >= 2 and last.number - best >= PATIENCE[last.recipe]
