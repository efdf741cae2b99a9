import pytest

from surehand.detector import next_cycle, plan_cycles
from surehand.detector.refinement.results import CycleOutcome, best_cycle, estimate_seconds_left
from surehand.detector.training.scores import DetectorScore


def outcomes(start, *afters, recipe="default"):
    def scored(value):
        return value and DetectorScore(precision=1, recall=1, map50=value, map50_95=value)

    return [
        CycleOutcome.model_construct(
            number=number,
            checked_against=start and "teacher",
            recipe=recipe,
            before=scored(start),
            after=scored(after),
        )
        for number, after in enumerate(afters, start=1)
    ]


@pytest.mark.parametrize(
    ("series", "best", "next_from"),
    [
        ([], None, 0),
        (outcomes(0.7, 0.8, 0.9), 2, 2),
        (outcomes(0.7, 0.9, 0.4), 1, 1),
        (outcomes(0.7, 0.6, 0.65), 0, 0),
        (outcomes(0.7, 0.701), 0, 0),
        (outcomes(0.7, 0.9, 0.4, recipe="paper"), 1, 2),
        (outcomes(None, None, None), None, 2),
    ],
)
def test_the_best_cycle_is_kept_and_only_the_paper_builds_on_a_collapse(series, best, next_from):
    assert best_cycle(series) == best
    assert next_cycle(series, plan_cycles("default", 9)) == (len(series) + 1, next_from)


@pytest.mark.parametrize(
    ("series", "stops"),
    [
        (outcomes(0.7, 0.6), False),
        (outcomes(0.7, 0.8, 0.9), False),
        (outcomes(0.7, 0.9, 0.901), True),
        (outcomes(0.7, 0.9, 0.8, 0.8, recipe="paper"), False),
        (outcomes(0.7, 0.9, 0.8, 0.8, 0.8, recipe="paper"), True),
        (outcomes(None, None), True),
        (outcomes(None, None, None, None, None, recipe="paper"), False),
    ],
)
def test_the_guard_stops_when_cycles_no_longer_improve(series, stops):
    assert (next_cycle(series, plan_cycles(series[0].recipe)) is None) is stops


@pytest.mark.parametrize(("asked", "last"), [(None, 3), (1, 1), (5, 5)])
def test_cycles_that_keep_improving_end_at_the_number_asked_for_or_the_recipes_limit(asked, last):
    series, plan = outcomes(0.1, 0.2, 0.3, 0.4, 0.5, 0.6), plan_cycles("default", asked)
    assert next_cycle(series[: last - 1], plan).number == last
    assert next_cycle(series[:last], plan) is None


def test_time_left_is_the_rest_of_this_cycle_and_all_that_follow():
    left = estimate_seconds_left("paper", number=1, elapsed_s=10, share=0.25, cycles_after=2)
    assert left == 30 + 2 * 40
