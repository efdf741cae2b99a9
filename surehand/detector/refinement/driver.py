"""A whole refinement in one process: its cycles, and the weights that it ends with."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from surehand.detector.refinement.cycle import RefinementSetup, run_cycle
from surehand.detector.refinement.results import CycleOutcome, best_cycle
from surehand.detector.refinement.schedule import (
    next_cycle,
    plan_cycles,
)
from surehand.progress import Progress, ignore_progress

Watch = Callable[[str], AbstractContextManager[Progress]]
"""Opens around each piece of work, given its name."""


def unwatched(_name: str) -> AbstractContextManager[Progress]:
    return nullcontext(ignore_progress)


@dataclass
class RefinementRun:
    setup: RefinementSetup
    start: Path
    outcomes: list[CycleOutcome] = field(default_factory=list)

    def run(self, cycles: int | None = None, watch: Watch = unwatched) -> None:
        """Run exactly `cycles`, or else until the guard sees no more improvement."""
        plan = plan_cycles(self.setup.recipe, cycles)
        while cycle := next_cycle(self.outcomes, plan):
            with watch(f"Cycle {cycle.number}") as progress:
                result = run_cycle(
                    self.setup,
                    number=cycle.number,
                    weights=self.weights_after(cycle.starts_from),
                    out=self.weights_after(cycle.number),
                    progress=progress,
                )
            self.outcomes.append(result.outcome)

    @property
    def kept_cycle(self) -> int:
        """The best, or the last if nothing checked them."""
        best = best_cycle(self.outcomes)
        return len(self.outcomes) if best is None else best

    def weights_after(self, number: int) -> Path:
        return self.setup.work_dir / f"cycle-{number}" if number else self.start
