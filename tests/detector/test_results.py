import pytest

from surehand.detector.results import CycleOutcome, DetectorScore, best_cycle, starting_weights_for


def outcomes(start, *afters, recipe="default"):
    def scored(value):
        return value and DetectorScore(precision=1, recall=1, map50=value, map50_95=value)

    return [
        CycleOutcome.model_construct(
            number=number, recipe=recipe, before=scored(start), after=scored(after)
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
    assert (best_cycle(series), starting_weights_for(series)) == (best, next_from)
