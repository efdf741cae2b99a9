from dataclasses import replace

import cv2
import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from surehand.detector.data.examples import Annotation, ImageDataset, LabelledImage
from surehand.detector.synthetic.gloving import add_gloves, gloved_pictures
from surehand.detector.synthetic.hand_model import Pose, landmarks
from surehand.detector.synthetic.landmarks import LandmarkModel
from surehand.detector.synthetic.style import GloveStyle
from surehand.errors import InputError

SKIN = np.full((200, 300, 3), (200, 150, 120), np.uint8)
SQUARE = Annotation.outlined([[(0.2, 0.2), (0.6, 0.2), (0.6, 0.8), (0.2, 0.8)]])
OPEN_HAND = landmarks(Pose((0, 0, 0, 0), pinch=0))[:, :2]


def dressed(hand, image=SKIN, **style):
    style = GloveStyle(**{"colours": ["dark-blue"], "blood": 0} | style)
    return add_gloves(image, [hand], style, np.random.default_rng(0)).astype(int)


def test_paint_stays_within_the_outline_and_is_as_strong_as_its_opacity():
    half, whole = (dressed(SQUARE, opacity=opacity) - SKIN for opacity in (0.5, 1))
    rows, columns = np.nonzero(np.abs(whole).max(axis=2) > 20)
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == pytest.approx(
        (60, 179, 40, 159), abs=2
    )
    assert half[100, 100] == pytest.approx(whole[100, 100] / 2, abs=1)
    assert (SKIN + whole)[100, 100].argmax() == 2


def test_shadows_show_through_even_an_opaque_glove():
    creased = SKIN.copy()
    creased[:, 100:110] //= 2
    brightness = dressed(SQUARE, creased, opacity=1).sum(axis=2)
    assert brightness[100, 105] < 0.8 * brightness[100, 140]


def test_blood_lies_in_red_splashes_on_the_glove_alone():
    clean, bloody = (dressed(SQUARE, colours=["white"], blood=blood) for blood in (0, 1))
    stained = (clean - bloody)[..., 1] > 60
    assert stained.sum() == stained[39:161, 59:181].sum()
    assert 0.05 < stained[40:160, 60:180].mean() < 0.45
    assert (bloody[stained].argmax(axis=1) == 0).all()
    assert 2 < cv2.connectedComponents(stained.astype(np.uint8))[0] < 60


@pytest.mark.parametrize("zoom", [1, 4])
def test_a_3d_glove_covers_the_joints_and_little_else(zoom):
    image = cv2.resize(SKIN, None, fx=zoom, fy=zoom)
    joints = (OPEN_HAND * (8, -8) + (150, 180)) * zoom
    hand = replace(SQUARE, outline=(), landmarks=joints / image.shape[1::-1])
    covered = (dressed(hand, image) != image).any(axis=2)
    columns, rows = joints.astype(int).T
    assert covered[rows, columns].all()
    # The back of an adult's hand is about 150 square centimetres.
    assert 100 < covered.sum() / (8 * zoom) ** 2 < 220


def test_landmarks_in_one_spot_leave_the_picture_alone():
    assert (dressed(replace(SQUARE, landmarks=np.full((21, 2), 0.5)), method="3d") == SKIN).all()


def test_a_dataset_of_boxes_is_refused_with_what_it_lacks(tmp_path):
    boxes = ImageDataset("set", [LabelledImage(tmp_path, [Annotation(SQUARE.corners)])])
    with pytest.raises(InputError, match="name a landmark model"):
        gloved_pictures(boxes, GloveStyle())


def tiny_model(path, points):
    """Always answers `points`, and is as sure as the crop's top left quarter is bright."""
    corner = np.zeros((32, 32, 3), np.float32)
    corner[:16, :16] = 1 / (16 * 16 * 3)
    constants = {
        "corner": corner.reshape(-1, 1),
        "none": np.zeros((1, 42)),
        "answer": points.ravel(),
    }
    graph = helper.make_graph(
        [
            helper.make_node("Flatten", ["crop"], ["flat"]),
            helper.make_node("MatMul", ["flat", "corner"], ["sure"]),
            helper.make_node("Gemm", ["sure", "none", "answer"], ["points"]),
        ],
        "tiny",
        [helper.make_tensor_value_info("crop", onnx.TensorProto.FLOAT, [1, 32, 32, 3])],
        [
            helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, None)
            for n in ("points", "sure")
        ],
        [numpy_helper.from_array(value.astype("f4"), name) for name, value in constants.items()],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]), path)
    return LandmarkModel(path, name="tiny.onnx")


def test_a_landmark_models_answer_is_turned_back_into_the_picture(tmp_path):
    # The box is the middle two thirds of the crop, and the answer is that box's diagonal.
    model = tiny_model(tmp_path / "id", np.linspace([32 / 6] * 2, [32 * 5 / 6] * 2, 21))
    box, image = Annotation(SQUARE.corners), np.zeros_like(SKIN)
    assert model.annotate(image, box).landmarks is None
    image[:100, 120:] = 255  # The crop's top right, which a quarter turn brings to the top left.
    expected = np.linspace([0.6, 0.2], [0.2, 0.8], 21)
    assert model.annotate(image, box).landmarks == pytest.approx(expected, abs=1e-4)


def test_landmarks_that_do_not_fill_the_box_are_left_out(tmp_path):
    model = tiny_model(tmp_path / "id", np.full((21, 2), 16))
    assert model.annotate(np.full_like(SKIN, 255), Annotation(SQUARE.corners)).landmarks is None


def test_a_file_that_is_no_landmark_model_is_refused(tmp_path):
    (tmp_path / "id").write_text("weights")
    with pytest.raises(InputError, match=r"hand\.onnx is not a landmark model"):
        LandmarkModel(tmp_path / "id", name="hand.onnx")
