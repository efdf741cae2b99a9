"""A whole refinement in one process: its cycles, and the weights that it ends with."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from surehand.detector.refinement.cycle import RefinementSetup, run_cycle
from surehand.detector.refinement.results import (
    MOST_CYCLES,
    CycleOutcome,
    best_cycle,
    has_stopped_improving,
    starting_weights_for,
)
from surehand.progress import Progress, ignore_progress

Watch = Callable[[str], AbstractContextManager[Progress]]
"""Opens around each piece of work, given its name."""


def unwatched(_name: str) -> AbstractContextManager[Progress]:
    return nullcontext(ignore_progress)


@dataclass
class RefinementRun:
    course: RefinementSetup
    start: Path
    outcomes: list[CycleOutcome] = field(default_factory=list)

    def run(self, cycles: int | None = None, watch: Watch = unwatched) -> None:
        """Run exactly `cycles`, or else until the guard sees no more improvement."""
        for number in range(1, (cycles or MOST_CYCLES[self.course.recipe]) + 1):
            with watch(f"Cycle {number}") as progress:
                result = run_cycle(
                    self.course,
                    number=number,
                    weights=self.weights_after(starting_weights_for(self.outcomes)),
                    out=self.weights_after(number),
                    progress=progress,
                )
            self.outcomes.append(result.outcome)
            if cycles is None and has_stopped_improving(self.outcomes):
                return

    @property
    def kept_cycle(self) -> int:
        """The best, or the last if nothing checked them."""
        best = best_cycle(self.outcomes)
        return len(self.outcomes) if best is None else best

    def weights_after(self, number: int) -> Path:
        return self.course.work_dir / f"cycle-{number}" if number else self.start
