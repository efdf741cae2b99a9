import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.detector.synthetic.hand_model import Pose, landmarks, turned
from surehand.detector.synthetic.hand_rendering import Look, render_hand

FLAT = landmarks(Pose((0, 0, 0, 0), pinch=0))


def finger_bones(points):
    return np.linalg.norm(np.diff(points[5:].reshape(4, 4, 3), axis=1), axis=2)


@given(st.tuples(*[st.floats(0, 1)] * 4), st.floats(-180, 180))
def test_posing_and_turning_keep_the_fingers_lengths(curl, angle):
    posed = turned(landmarks(Pose(curl, pinch=1)), roll=angle, pitch=30, heading=-angle)
    assert finger_bones(posed) == pytest.approx(finger_bones(FLAT))


def test_the_box_holds_a_life_size_hand_and_leaves_out_arm_and_instrument():
    sprite = render_hand(FLAT, Look((200, 200, 200), (0, 0, 90), instrument_cm=15), pixels_per_cm=4)
    length_cm = (sprite.box[3] - sprite.box[1]) / 4
    assert 18 < length_cm < 22
    assert (sprite.rgba[..., 3] > 0).any(axis=1).sum() / 4 > length_cm + 25
