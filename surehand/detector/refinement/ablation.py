"""RoHan's Table 3: what each filter, and repeating the cycle, does for a detector."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from surehand.detector.refinement.cycle import RefinementSetup
from surehand.detector.refinement.driver import RefinementRun, Watch, unwatched
from surehand.detector.refinement.results import PaperFilters
from surehand.detector.training.evaluation import evaluate_dataset
from surehand.detector.training.scores import DetectorScore
from surehand.values import Value


class FilterAblationRow(Value):
    filters: PaperFilters | None
    cycles: int
    score: DetectorScore
    kept_by_guard: bool = False


def ablate_filters(
    setup: RefinementSetup, start: Path, dataset: Path, *, cycles: int, watch: Watch = unwatched
) -> Iterator[FilterAblationRow]:
    """No refinement, one cycle with each choice of filters, and `cycles` with tracking.

    `dataset` only scores the weights: the guard chooses its cycle without seeing it.
    """

    def score(weights: Path) -> DetectorScore:
        return evaluate_dataset(dataset, name=dataset.name, weights=weights)

    yield FilterAblationRow(filters=None, cycles=0, score=score(start))
    plans: dict[PaperFilters, int] = {"spatial": 1, "both": 1, "tracking": cycles}
    for filters, planned in plans.items():
        run = RefinementRun(replace(setup, recipe="paper", filters=filters), start)
        run.run(planned, watch)
        for number in range(1, planned + 1):
            yield FilterAblationRow(
                filters=filters,
                cycles=number,
                score=score(run.weights_after(number)),
                kept_by_guard=number == run.kept_cycle,
            )
