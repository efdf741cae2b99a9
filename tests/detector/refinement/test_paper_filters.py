from functools import partial

import numpy as np

from surehand.detector.refinement.paper_filters import apply_filter, spatial_filter, tracking_filter
from surehand.detector.training.labels import make_labels
from surehand.geometry.boxes import Detections


def at(*xs, confidence=0.9):
    return Detections.of([[x - 0.05, 0.45, x + 0.05, 0.55] for x in xs], confidence)


def test_the_spatial_filter_drops_a_far_box_and_keeps_its_frame():
    keep = spatial_filter([at(0.3, 0.5)] * 9 + [at(0.3, 0.9)])
    assert [each.tolist() for each in keep] == [[True, True]] * 9 + [[True, False]]


def test_the_area_of_interest_moves_every_ten_frames():
    keep = spatial_filter([at(0.1)] * 10 + [at(0.9)] * 10 + [at()] * 3)
    assert np.concatenate(keep).tolist() == [True] * 20


def test_the_tracking_filter_keeps_five_detections_and_drops_four():
    keep = tracking_filter([at(0.2, 0.7)] * 4 + [at(0.2), at()], frame_rate=5)
    assert [each.tolist() for each in keep] == [[True, False]] * 4 + [[True], []]


def test_a_track_does_not_continue_across_a_break_in_the_footage():
    runs = np.repeat([0, 1], [3, 5])
    kept = apply_filter(partial(tracking_filter, frame_rate=5), [at(0.2)] * 8, runs)
    assert [len(each) for each in kept] == [0] * 3 + [1] * 5


def test_a_frame_with_one_hand_of_two_claims_nothing_about_its_background():
    kept = [at(0.2, 0.7)] * 3 + [at(0.2)] * 7
    assert [label.may_miss_a_hand for label in make_labels(kept, kept)] == [False] * 3 + [True] * 7


def test_one_handed_work_is_not_taken_for_a_missing_hand():
    kept = [at(0.2)] * 10
    assert not any(label.may_miss_a_hand for label in make_labels(kept, kept))


def test_a_faint_box_is_unknown_unless_it_repeats_a_labelled_hand():
    (label,) = make_labels([at(0.2, 0.5)], [at(0.2, 0.5, 0.21, 0.9)])
    assert np.array_equal(label.unknown, at(0.9).xyxy)
