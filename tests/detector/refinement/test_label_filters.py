"""Labels and training plans from boxes that are written out here."""

import numpy as np
import pytest

from surehand.detector.refinement.corrections import Correction, split_around
from surehand.detector.refinement.guard import check_by_people
from surehand.detector.refinement.label_filters import count, filter_labels
from surehand.detector.refinement.proposals import Proposal
from surehand.detector.refinement.sampling import Frames
from surehand.detector.refinement.still_selection import examples, worth_correcting
from surehand.detector.refinement.training_plan import plan_training
from surehand.detector.training.evaluation import score_detections
from surehand.errors import InputError
from surehand.geometry.boxes import Detections, centres


def at(*xs, confidence=0.9, class_id=0):
    return Detections.of([[x - 0.05, 0.45, x + 0.05, 0.55] for x in xs], confidence, class_id)


def frames(total, held_out_from=np.inf):
    """Five a second, from one video."""
    zeros, places = np.zeros(total, int), np.arange(total)
    return Frames(
        [np.zeros(1, np.uint8)] * total, zeros, places >= held_out_from, zeros, places / 5
    )


def proposal(boxes, by="teacher", student=None):
    return Proposal(by, frames(len(boxes)), boxes, student or [at()] * len(boxes))


def filtered(proposed, recipe="default", filters="both"):
    return filter_labels(proposed, recipe, filters, sought="hands")


@pytest.mark.parametrize(
    ("filters", "far", "fleeting"), [("spatial", 1, 0), ("tracking", 0, 2), ("both", 1, 1)]
)
def test_the_paper_applies_either_filter_or_both(filters, far, fleeting):
    boxes = [at(0.3)] * 8 + [at(0.3, 0.5), at(0.3, 0.9)]
    result = filtered(proposal(boxes, "detector"), "paper", filters)
    assert (12 - count(result.nearby), count(result.nearby) - count(result.steady)) == (
        far,
        fleeting,
    )


def test_a_short_gap_is_filled_between_its_ends_except_by_the_paper():
    boxes = [at(0.3)] * 5 + [at(), at()] + [at(0.33)] * 5
    added = filtered(proposal(boxes)).added
    assert centres((added[5] + added[6]).xyxy)[:, 0] == pytest.approx([0.31, 0.32])
    assert count(added) == 2
    assert count(filtered(proposal(boxes, "detector"), "paper").added) == 0


def test_a_hand_that_leaves_for_over_a_second_is_not_invented():
    assert count(filtered(proposal([at(0.3)] * 5 + [at()] * 5 + [at(0.3)] * 5)).added) == 0


def test_a_faint_box_in_a_gap_is_used_as_it_is():
    added = filtered(proposal([at(0.3), at(0.32, confidence=0.15), at(0.3)])).added
    assert np.array_equal(added[1].xyxy, at(0.32).xyxy)


def test_a_flicker_is_dropped_shown_and_not_learnt_as_background():
    proposed = proposal([at(0.3)] * 3 + [at(0.3) + at(0.8, confidence=0.5)] + [at(0.3)] * 3)
    result = filtered(proposed)
    assert len(result.labels[3].hands) == 1
    assert np.array_equal(result.labels[3].unknown, at(0.8).xyxy)
    [(kind, still)] = examples(proposed.frames, result)
    assert (kind, still.time_s) == ("fleeting", 0.6)
    assert [box.role for box in still.boxes] == ["kept", "dropped"]


def test_a_stray_box_does_not_pass_for_footage_with_hands():
    with pytest.raises(InputError, match="found no hands in all but 1 of 30 frames"):
        filtered(proposal([at(0.3)] + [at()] * 29))


def test_later_cycles_learn_the_disputed_frames_and_review_asks_about_them_first():
    student = [at(0.3)] * 100
    student[41], student[77] = at(), at(0.7)
    proposed = proposal([at(0.3)] * 100, student=student)
    result = filtered(proposed)
    plan = plan_training(proposed, result.labels, [], recipe="default", number=2)
    assert (plan.disputed, len(plan.frames)) == (2, 34)
    assert {8.2, 15.4} < set(plan.frames.time_s)
    assert [still.time_s for still in worth_correcting(proposed, result)][:2] == [8.2, 15.4]


def test_a_corrected_frame_and_its_neighbours_serve_one_use_only():
    checked = Correction(None, at(0.3), "validation", moment=(0, 2.1))
    taught = Correction(None, at(0.3), "training", moment=(0, 8.1))
    training, held_out = split_around(frames(50, held_out_from=30), [checked, taught])
    assert (len(training), len(held_out)) == (20, 10)
    assert np.abs(training.time_s - 2.1).min() > 1 < np.abs(held_out.time_s - 8.1).min()
    proposed = proposal([at(0.3)] * 5)
    labels = filtered(proposed).labels
    plan = plan_training(proposed, labels, [checked, taught], recipe="default", number=1)
    assert plan.corrections == [taught]
    assert check_by_people([checked] * 9 + [taught]) is None
    assert len(check_by_people([checked] * 10 + [taught]).images) == 10


def test_a_tool_of_the_wrong_class_is_a_miss():
    truth, found = [at(0.2, 0.7, class_id=[0, 1])], [at(0.2, 0.7, class_id=[0, 0])]
    assert score_detections(found, truth).recall == 1
    by_class = score_detections(found, truth, by_class=True)
    assert (by_class.recall, by_class.map50) == (0.5, pytest.approx(0.5))
