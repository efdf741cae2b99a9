import numpy as np
import pytest

from surehand.steps import (
    BETWEEN,
    Movement,
    TimedStep,
    costliest_step,
    score_steps,
    step_figures,
    stitches_of,
)


def timed(*rows):
    return [TimedStep(step=step, start_s=start, end_s=end) for step, start, end in rows]


MARKED = timed(
    ("tie", 2, 4), ("tie", 5, 7), ("cut", 8, 9), ("tie", 12, 16), ("cut", 16, 17), ("tie", 18, 20)
)


def figures(steps, **options):
    return step_figures(steps, ["tie", "cut"], last_step="cut", **options)


def test_stitches_meet_and_leave_out_an_unfinished_one():
    assert stitches_of(MARKED, "cut") == [(2, 9), (9, 17)]
    assert figures(MARKED[:2]) == []


def test_the_steps_and_the_time_between_them_add_up_to_a_stitch():
    # One hand at a steady 3 units a second.
    line = np.arange(201, dtype=np.float32)[:, None, None] * np.float32([0.1, 0, 0])
    movement = Movement("positions", ("dominant wrist",), line, 20, size=3)
    found = figures(MARKED, start_s=1, movement=movement)
    assert [(each.step, each.seconds, each.occurrences) for each in found] == [
        ("tie", 4, 1.5),
        ("cut", 1, 1),
        (BETWEEN, 3, 1),
    ]
    assert [each.travel for each in found] == pytest.approx([12, 3, 9], rel=1e-4)


def test_the_costliest_step_is_by_seconds_lost_against_the_experts_median():
    experts = [
        figures(timed(("tie", 0, tie_s), ("cut", tie_s + 2, tie_s + 2.25))) for tie_s in (1, 2, 30)
    ]
    assert costliest_step(figures(MARKED), experts) == ("tie", 2)
    assert costliest_step(experts[0], experts) is None


def test_scores_of_an_example_worked_on_paper():
    marked = timed(("tie", 0, 10), ("cut", 10, 12), ("tie", 14, 18), ("cut", 18, 20))
    found = timed(("tie", 0, 4), ("cut", 4, 12), ("tie", 14, 20))
    scores = score_steps([(marked, found, 19.99)], last_step="cut")
    # Of 5 marked and 4 found segments, overlaps are 0.4, 0.25, 1 (the pause) and 0.67.
    assert scores.model_dump() == pytest.approx(
        {"accuracy": 0.6, "f1_10": 8 / 9, "f1_50": 4 / 9, "ends": 0.5, "right_count": 0}
    )
