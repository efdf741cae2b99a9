import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.steps import step_names
from surehand.steps.decoding import decode
from surehand.steps.grammar import learn_grammar
from surehand.steps.labels import classes_at, segments_of
from tests.steps.stitching import stitching

MARKS = [stitching(seed)[1] for seed in range(4)]
NAMES = step_names(MARKS)
CUT, PAUSE = NAMES.index("cut"), len(NAMES)
GRAMMAR = learn_grammar([(steps, steps[-1].end_s + 2) for steps in MARKS], NAMES)


def truth_of(stitches):
    steps = stitching(9, stitches=stitches)[1]
    return classes_at(steps, NAMES, np.arange(0.1, steps[-1].end_s + 2, 0.2))


def sure_of(classes):
    return 0.02 + 0.9 * np.eye(PAUSE + 1)[classes]


def cuts(classes):
    return int((segments_of(classes)[:, 0] == CUT).sum())


def test_a_stitch_ends_with_the_step_on_which_marked_attempts_end():
    assert NAMES[GRAMMAR.last_step] == "cut"


@pytest.mark.parametrize("stitches", [1, 2, 5])
def test_clear_evidence_is_followed_and_a_flicker_is_not(stitches):
    truth = truth_of(stitches)
    flickering = truth.copy()
    flickering[25] = CUT
    assert decode(sure_of(flickering), GRAMMAR, frame_s=0.2).tolist() == truth.tolist()


def test_a_cut_that_the_network_doubts_is_still_found_between_two_stitches():
    truth = truth_of(2)
    doubtful = sure_of(truth)
    doubtful[truth == CUT] = [0.02, 0.02, 0.02, 0.4, 0.54]
    assert cuts(decode(doubtful, GRAMMAR, frame_s=0.2)) == 2


def test_a_pause_may_be_far_longer_than_any_that_was_marked():
    truth = np.concatenate([truth_of(1), np.full(1000, PAUSE), truth_of(1)])
    assert decode(sure_of(truth), GRAMMAR, frame_s=0.2).tolist() == truth.tolist()


@given(st.integers(0, 2**32), st.integers(1, 40), st.integers(1, 6))
def test_whatever_the_evidence_a_given_count_is_met_or_refused(seed, frames, stitches):
    evidence = np.random.default_rng(seed).dirichlet([0.3] * (PAUSE + 1), frames)
    classes = decode(evidence, GRAMMAR, frame_s=0.2, stitches=stitches)
    if frames < 2 * stitches - 1:
        assert classes is None
    else:
        assert (len(classes), cuts(classes)) == (frames, stitches)
