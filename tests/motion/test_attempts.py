from itertools import pairwise

import pytest
from hypothesis import given, strategies as st

from surehand.motion.attempts import (
    Showing,
    counted_file,
    expectation_from,
    parts_of,
    why_incomplete,
)

ANY = expectation_from(None)


@pytest.mark.parametrize(
    ("file", "beside", "expected", "reason"),
    [
        (Showing(90, fault="It is cut off."), [], ANY, "cut off"),
        (Showing(3), [], expectation_from(3), "under 9 s"),
        (Showing(3), [], expectation_from(None, everyone_s=[3, 46]), "under 9 s"),
        (Showing(40), [], expectation_from(3, experts_s=[100, 120, 140]), "under 48 s"),
        (Showing(90, stitches=2), [], expectation_from(3), "2 of the task's 3"),
        (Showing(60), [Showing(100)], ANY, "another file of this session shows 100 s"),
    ],
)
def test_an_attempt_that_is_not_all_there_gets_the_reason(file, beside, expected, reason):
    assert reason in why_incomplete(file, beside, expected)


@pytest.mark.parametrize(
    ("file", "beside", "expected"),
    [
        (Showing(80), [], expectation_from(3, everyone_s=[80, 310, 330])),
        (Showing(70), [], expectation_from(3, experts_s=[100, 120, 140])),
        (Showing(60, trimmed=True), [Showing(100)], ANY),
        (Showing(90, stitches=3), [Showing(100)], expectation_from(3)),
    ],
)
def test_a_quick_or_trimmed_attempt_is_complete(file, beside, expected):
    assert why_incomplete(file, beside, expected) is None


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ([Showing(46), Showing(2)], 0),
        ([Showing(2), Showing(46)], 1),
        ([Showing(44), Showing(46)], 0),
        ([Showing(46, has_motion=False), Showing(45)], 1),
        ([Showing(None), Showing(50, fault="Cut off."), Showing(46)], 2),
    ],
)
def test_the_first_file_that_shows_the_whole_attempt_counts(files, place):
    assert counted_file(files, ANY) == place


@given(st.lists(st.floats(0, 100), unique=True), st.floats(0.1, 10))
def test_the_parts_add_up_to_the_whole_wherever_the_marks_lie(edges, speed_factor):
    edges = sorted(edges)
    marks = list(zip(edges[::2], edges[1::2], strict=False))
    parts = parts_of((20, 80), marks, speed_factor=speed_factor)
    assert bool(parts) == any(start < 80 and end > 20 for start, end in marks)
    assert all(one.end_s == other.start_s for one, other in pairwise(parts))
    assert sum(part.seconds for part in parts) == pytest.approx(60 * speed_factor if parts else 0)
