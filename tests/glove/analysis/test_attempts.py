from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from surehand.glove.analysis.attempts import MarkedRecording, measure_attempt
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.simulation import simulate_lab
from surehand.motion.metric import values_of
from tests.support.suturing import suturing

RECORDING, STITCHES = suturing(30)


def found(recording, form=None):
    return MarkedRecording(recording, find_repetitions(recording, form))


def measured(*files, **task):
    return measure_attempt(files, left_handed=False, **task)


def seconds(attempt):
    return values_of(attempt.summary.metrics)["duration"]


@pytest.mark.parametrize("form", [None, "one_go", "repetitions"])
@pytest.mark.parametrize("seed", range(3))
def test_stitches_without_rests_are_one_attempt_without_the_fetching_of_tools(form, seed):
    recording, stitches = suturing(30, seed=seed)
    attempt = measured(found(recording, form), form=form)
    assert attempt.summary.covers == "attempt"
    assert attempt.counted[0].span == pytest.approx((stitches[0][0], stitches[-1][1]), abs=1)
    assert seconds(attempt) == attempt.showing.whole_s == pytest.approx(90, abs=1.5)


@pytest.mark.parametrize("form", [None, "repetitions"])
def test_unlike_stitches_with_the_hands_laid_down_between_them_are_repetitions(form):
    attempt = measured(found(suturing(30, rest_s=4)[0], form), form=form)
    assert (attempt.summary.covers, len(attempt.summary.repetition_durations_s)) == (
        "repetition",
        3,
    )
    assert sum(part.seconds for part in attempt.counted[0].parts) == pytest.approx(
        attempt.showing.whole_s
    )


def test_a_task_in_one_go_is_measured_whole_even_if_the_hands_rest():
    session = next(simulate_lab(subjects=1, sessions=1, seed=0))
    whole_s = session.repetitions[-1][1] - session.repetitions[0][0]
    attempt = measured(found(session.recording, "one_go"), form="one_go")
    assert seconds(attempt) == pytest.approx(whole_s, rel=0.1)
    assert "time_variation" not in {metric.key for metric in attempt.summary.metrics}


def test_shaking_the_glove_off_does_not_hide_the_work():
    values = RECORDING.values.copy()
    values[-45:] += np.random.default_rng(0).normal(0, 3000, (45, 12))
    assert seconds(measured(found(replace(RECORDING, values=values)))) > 85


@settings(max_examples=15)
@given(st.sets(st.sampled_from(STITCHES)), st.sampled_from([None, "one_go"]))
def test_marking_any_of_the_stitches_never_shortens_the_attempt(marks, form):
    before = measured(found(RECORDING))
    after = measured(MarkedRecording(RECORDING, tuple(sorted(marks)), by_hand=True), form=form)
    assert after.summary.basis == before.summary.basis
    assert seconds(before) <= seconds(after) < 1.02 * seconds(before)
    parts = after.counted[0].parts
    assert sum(part.marked for part in parts) == len(marks)
    assert sum(part.seconds for part in parts) == pytest.approx(seconds(after) if marks else 0)


def test_a_trim_or_one_mark_over_nearly_all_of_it_gives_the_attempts_bounds():
    assert seconds(measured(MarkedRecording(RECORDING, (), by_hand=True, trim=(30, 70)))) == 40
    assert seconds(measured(MarkedRecording(RECORDING, ((10, 90),), by_hand=True))) == 80


@pytest.mark.parametrize("form", [None, "one_go"])
def test_a_false_start_does_not_count_whether_it_comes_first_or_last(form):
    scrap, whole = found(suturing(4, stitches=1)[0]), found(RECORDING)
    for files, place in (((scrap, whole), 1), ((whole, scrap), 0)):
        attempt = measured(*files, form=form)
        assert [each.place for each in attempt.counted] == [place]
        assert attempt.summary == measured(whole).summary


def test_as_many_files_as_stitches_are_not_taken_for_three_attempts():
    files = [found(suturing(30, stitches=1, seed=seed)[0], "one_go") for seed in range(3)]
    assert "each may hold only one" in measured(*files, form="one_go", stitches=3).showing.fault
