import numpy as np
import pytest
import torch
from hypothesis import given, strategies as st

from surehand.detector.inference.predictor import Predictor
from surehand.detector.training.augmentation import augment
from surehand.detector.training.labels import WHOLE_FRAME, Label
from surehand.detector.training.trainer import Schedule, fine_tune
from surehand.geometry.boxes import Detections, iou

NOWHERE = np.empty((0, 4), np.float32)


@given(st.integers(0, 10_000))
def test_a_box_moves_with_its_pixels(seed):
    image = np.zeros((100, 150, 3), np.uint8)
    image[30:60, 45:75, 0] = 255
    label = Label(Detections.of([0.3, 0.3, 0.5, 0.6]), NOWHERE)
    canvas, moved = augment(image, label, (128, 160), np.random.default_rng(seed))
    ys, xs = np.nonzero(canvas[..., 0].astype(int) - canvas[..., 1] > 80)
    expected = [xs.min(), ys.min(), xs.max() + 1, ys.max() + 1]
    assert moved.hands.xyxy[0] * (160, 128, 160, 128) == pytest.approx(expected, abs=1)


@pytest.fixture(scope="module")
def taught_one_hand(small, stills):
    """Detectors trained on labels that miss the second hand, without and with owning up to it."""
    images, truth = (each[::2] for each in stills)
    return [
        fine_tune(
            small,
            images,
            [Label(Detections.of(boxes[0]), unknown) for boxes in truth],
            Schedule(epochs=10, batch_size=2),
            seed=0,
        )
        for unknown in (NOWHERE, WHOLE_FRAME)
    ]


def test_a_hand_in_an_unknown_region_is_not_learnt_as_background(taught_one_hand, stills):
    def confidence_in_second_hand(detector):
        (found,) = Predictor.of(detector).detect(stills[0][:1], min_confidence=0.001)
        return found.confidence[iou(found.xyxy, stills[1][0])[:, 1] > 0.5].max(initial=0)

    misled, warned = map(confidence_in_second_hand, taught_one_hand)
    assert misled < 0.7
    assert warned > 0.8


def test_training_changes_a_copy_and_not_its_batch_statistics(taught_one_hand, small):
    before, after = small.network.state_dict(), taught_one_hand[0].network.state_dict()
    changed = [key for key in before if not torch.equal(before[key], after[key].cpu())]
    assert changed
    assert not [key for key in changed if "running_" in key]
