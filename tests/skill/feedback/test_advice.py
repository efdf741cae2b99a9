import re
from collections import Counter

from hypothesis import given, strategies as st

from surehand.motion import definitions
from surehand.skill.feedback.advice import (
    ComparedMetric,
    ComparisonTable,
    nothing_to_single_out,
    what_improved,
    what_to_practise,
    where_they_stand,
)
from surehand.skill.feedback.ranges import ExpertRange

EXPERTS = ExpertRange(low=8, median=10, high=12, people=3)


def row(definition, value, *, earlier=(), experts=EXPERTS):
    metric = definition.measured(value, "s", otherwise="Unseen.")
    reason = None if experts else "There are two experts."
    return ComparedMetric(**dict(metric), experts=experts, not_compared=reason, earlier=earlier)


def table(*rows, incomplete=None):
    return [ComparisonTable("glove", rows, incomplete)]


def test_the_first_sentence_counts_each_kind_of_row():
    rows = table(
        row(definitions.DURATION, 5),
        row(definitions.IDLE_TIME, 13),
        row(definitions.PATH_LENGTH, 12),
        row(definitions.MOVEMENTS, None),
        row(definitions.SPEED, 99),
    )
    assert where_they_stand(rows) == (
        "Of 4 figures compared with the experts', 1 is within their range, 1 is better, "
        "1 is short of it and 1 is outside it but neither better nor worse."
    )


@given(
    st.lists(st.tuples(st.sampled_from(definitions.DEFINITIONS), st.integers(6, 14)), min_size=1)
)
def test_the_first_sentence_agrees_with_any_table(figures):
    sentence = where_they_stand(table(*(row(*each) for each in figures)))
    total, within, *others = map(int, re.findall(r"\d+", sentence))
    assert total == len(figures) == within + sum(others)
    assert within == Counter(8 <= value <= 12 for _, value in figures)[True]


def test_with_nothing_to_compare_with_it_says_so_and_why():
    said = where_they_stand(table(row(definitions.DURATION, 5, experts=None)))
    assert said == "There are no experts' figures to compare with yours. There are two experts."
    assert "not been measured" in where_they_stand(table(row(definitions.DURATION, None)))
    assert "being measured" in where_they_stand([], waiting=True)


def test_an_incomplete_attempt_is_said_to_be_so():
    rows = table(row(definitions.DURATION, 3, experts=None), incomplete="It is cut off.")
    assert where_they_stand(rows).startswith("This attempt is incomplete")
    assert "not compared" in what_improved(rows)


def test_the_advice_is_never_to_go_faster():
    slow = row(definitions.DURATION, 90)
    advice = what_to_practise(table(slow, row(definitions.IDLE_TIME, 14)))
    assert advice.key == "idle_time"
    assert "Idle time was 14 s, and the experts' is typically 10 s." in advice.text
    assert what_to_practise(table(slow)) is None
    assert "Only your time fell short" in nothing_to_single_out(table(slow))


def test_without_experts_the_advice_is_about_what_slipped():
    slipped, same = (row(definitions.MOVEMENTS, n, earlier=[15], experts=None) for n in (20, 15))
    assert "it was 15 s" in what_to_practise(table(slipped)).text
    assert what_to_practise(table(same)) is None
    assert what_to_practise(table(row(definitions.MOVEMENTS, 11, earlier=[8]))) is None


def test_improvement_is_against_the_last_attempts_in_the_better_direction():
    smoother = row(definitions.SMOOTHNESS, -2, earlier=[-3, -4, -5])
    slower = row(definitions.DURATION, 50, earlier=[10])
    assert what_improved(table(slower, smoother)).startswith("Smoothness improved, from -4 s")
    assert "no better" in what_improved(table(slower))
