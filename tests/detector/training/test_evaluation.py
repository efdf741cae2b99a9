import cv2
import numpy as np
import pytest

from surehand.detector.data.reading import read_dataset
from surehand.detector.training.evaluation import score_detections
from surehand.errors import InputError
from surehand.geometry.boxes import Detections

A, B, ELSEWHERE = [0, 0, 0.2, 0.2], [0.5, 0.5, 0.7, 0.7], [0.8, 0, 1, 0.2]


@pytest.mark.parametrize(
    ("boxes", "confidence", "expected"),
    [
        ([A, B], 0.9, (1, 1, 1, 1)),
        ([], 0.9, (0, 0, 0, 0)),
        ([A], 0.9, (1, 0.5, 0.5, 0.5)),
        ([A, A], [0.9, 0.8], (0.5, 0.5, 0.5, 0.5)),
        ([ELSEWHERE, A, B], [0.9, 0.8, 0.7], (2 / 3, 1, 2 / 3, 2 / 3)),
        ([A, B], [0.9, 0.1], (1, 0.5, 1, 1)),
        # An IoU of 0.72 passes five of the ten thresholds.
        ([[0, 0, 0.144, 0.2], [0.5, 0.5, 0.644, 0.7]], 0.9, (1, 1, 1, 0.5)),
    ],
)
def test_scores_are_those_worked_out_on_paper(boxes, confidence, expected):
    nothing = Detections.of([])
    result = score_detections(
        [Detections.of(boxes, confidence), nothing], [Detections.of([A, B]), nothing]
    )
    assert tuple(result.model_dump().values()) == pytest.approx(expected, abs=0.01)


@pytest.fixture
def dataset(tmp_path):
    def write(labels):
        for folder in ("images", "labels"):
            (tmp_path / folder).mkdir()
        for name in ("a.1", "b"):
            cv2.imwrite(tmp_path / "images" / f"{name}.png", np.zeros((8, 8, 3), np.uint8))
        (tmp_path / "labels" / "a.1.txt").write_text(labels)
        return read_dataset(tmp_path, name="set")

    return write


def test_boxes_and_polygons_are_read_and_a_missing_label_file_means_no_hands(dataset):
    first, second = dataset("0 0.1 0.1 0.2 0.2\n\n0 0.5 0.5 0.7 0.6 0.6 0.7\n")
    assert first.hands.xyxy == pytest.approx(np.array([A, B]))
    assert len(second.hands) == 0


@pytest.mark.parametrize(
    "line", ["0 120 80 40 40", "0 0.5 0.5 0.2", "hand .5 .5 .2 .2", "0 nan .5 .2 .2", "0"]
)
def test_a_bad_label_is_refused_by_file_and_line(dataset, line):
    with pytest.raises(InputError, match=r"Line 2 of a\.1\.txt"):
        dataset(f"0 0.5 0.5 0.1 0.1\n{line}")


def test_a_dataset_without_boxes_is_refused(dataset):
    with pytest.raises(InputError, match="no boxes"):
        dataset("")


def test_a_broken_picture_is_refused_by_name(dataset):
    example = dataset("0 0.5 0.5 0.1 0.1")[1]
    example.path.write_text("not a picture")
    with pytest.raises(InputError, match=r"b\.png"):
        example.image()
