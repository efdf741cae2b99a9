from dataclasses import replace
from itertools import islice

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given, strategies as st

from surehand.detector.data.examples import Annotation, ImageDataset, LabelledImage
from surehand.detector.data.writing import write_dataset
from surehand.detector.synthetic.hands import synthetic_pictures
from surehand.detector.training.comparison import score_on_dataset
from surehand.detector.training.mixture import Mixture, TrainingSource
from surehand.detector.training.pretraining import pretrain_detector
from surehand.detector.training.pretraining_plan import PretrainingPlan
from surehand.detector.training.views import random_view
from surehand.detector.weights import STARTER
from surehand.errors import InputError

CORNERS = [(0.3, 0.3), (0.6, 0.3), (0.6, 0.7), (0.3, 0.7)]
PICTURE = np.zeros((100, 120, 3), np.uint8)
PICTURE[30:70, 36:72, 0] = 255


@pytest.fixture
def red_squares(tmp_path):
    cv2.imwrite(tmp_path / "a.png", PICTURE[..., ::-1])

    def of(kind):
        example = LabelledImage(tmp_path / "a.png", [Annotation.around(CORNERS, kind)])
        return ImageDataset(kind, [example, replace(example, held_out=True)])

    return of


def labels_of(sources, count=8, **plan):
    mixture = Mixture(sources, PretrainingPlan(**{"augmentation": "plain"} | plan), 64)
    return mixture, [label for batch in islice(mixture.batches(), count) for _, label in batch]


@given(st.integers(0, 10_000), st.booleans())
def test_a_box_moves_with_its_pixels(seed, outlined):
    square = Annotation.outlined([CORNERS]) if outlined else Annotation.around(CORNERS)
    view = random_view(PICTURE, [square], 128, np.random.default_rng(seed))
    rows, columns = np.nonzero(view.picture[..., 0].astype(int) - view.picture[..., 1] > 127)
    expected = [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]
    box = view.annotations[0].corners.ravel() * 128
    slack = (box - expected) * (-1, -1, 1, 1)
    # A slanted outline that the edge cuts keeps the reach of its hidden corner.
    cut = outlined and {0, 128} & set(box)
    assert slack.min() > -2
    assert cut or slack.max() < 2


def test_sources_are_drawn_by_weight_and_hands_of_any_name_are_one_class(red_squares):
    sources = [
        TrainingSource(red_squares("left_glove"), 2),
        TrainingSource(red_squares("hand")),
        TrainingSource(red_squares("forceps")),
    ]
    mixture, labels = labels_of(sources)
    assert mixture.classes == ["hand", "forceps"]
    assert np.mean([label.hands.class_id[0] for label in labels]) == pytest.approx(0.25, abs=0.07)


def test_held_out_pictures_are_never_opened(red_squares, tmp_path):
    seen = red_squares("hand").examples[0]
    dataset = ImageDataset(
        "set", [seen, replace(seen, path=tmp_path / "absent.png", held_out=True)]
    )
    assert len(labels_of([TrainingSource(dataset)], count=2)[1]) == 64


@pytest.mark.parametrize(("kind", "adds_hands"), [("hand", True), ("forceps", False)])
def test_synthetic_hands_are_added_only_for_a_hand_detector(red_squares, kind, adds_hands):
    _, labels = labels_of(
        [TrainingSource(red_squares(kind))], count=2, augmentation="full", batch_size=16
    )
    assert any(len(label.hands) > 1 for label in labels) == adds_hands


def test_the_starter_finds_synthetic_hands_where_their_labels_say(starter, tmp_path):
    dataset = write_dataset(synthetic_pictures(16), tmp_path, formats=["yolo"])
    assert score_on_dataset(starter, dataset, held_out_only=False).score.map50 > 0.7


def test_random_weights_learn_a_new_class(red_squares):
    plan = PretrainingPlan(pictures=320, batch_size=8, input_size=64, augmentation="plain")
    detector, report = pretrain_detector([TrainingSource(red_squares("sponge"))], plan, start=None)
    assert (detector.spec.classes, detector.spec.input_size) == (["sponge"], 64)
    assert report.held_out[0].score.map50 > 0.9


def test_a_start_keeps_its_weights_when_the_classes_change(red_squares, starter):
    plan = PretrainingPlan(pictures=16, input_size=64, learning_rate=1e-9, augmentation="plain")
    sources = [TrainingSource(red_squares("forceps")), TrainingSource(red_squares("needle"))]
    detector, _ = pretrain_detector(sources, plan, start=STARTER)
    before, after = (next(each.network.parameters()).cpu() for each in (starter, detector))
    assert torch.allclose(before, after, atol=1e-6)
    with pytest.raises(InputError, match="has boxes of sponge"):
        score_on_dataset(detector, red_squares("sponge"), held_out_only=False)


def test_imitation_without_the_teachers_backbone_is_refused(red_squares, tmp_path):
    plan = PretrainingPlan(imitate_teacher=True)
    with pytest.raises(InputError, match="backbone file is missing"):
        pretrain_detector(
            [TrainingSource(red_squares("hand"))], plan, start=None, backbone=tmp_path / "none"
        )
