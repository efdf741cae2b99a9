import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.geometry.warping import PADDING, Warp, is_visible

BOX = np.array([[0.2, 0.25, 0.5, 0.5]], np.float32)


def test_a_mirror_and_a_shift_move_a_box_as_worked_out_on_paper():
    warp = Warp(np.diag([-1.0, 2.0]), np.array([100.0, 10.0]), (100, 40), (200, 100))
    assert warp.boxes(BOX)[0] == pytest.approx([50 / 200, 30 / 100, 80 / 200, 50 / 100])
    assert warp.boxes(BOX[:0]).shape == (0, 4)
    assert tuple(warp.image(np.zeros((40, 100, 3), np.uint8))[50, 150]) == PADDING


@given(st.floats(0, 2 * np.pi), st.floats(0.7, 2), st.sampled_from([-1, 1]))
def test_a_box_stays_on_what_it_marked(angle, zoom, mirror):
    picture = np.zeros((40, 100, 3), np.uint8)
    picture[10:20, 20:50] = (255, 0, 0)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    linear = zoom * turn @ np.diag([mirror, 1])
    warp = Warp(linear, 60 - linear @ (35, 15), (100, 40), (120, 120))
    warped = warp.image(picture).astype(int)
    y, x = np.nonzero(warped[..., 0] - warped[..., 1] > 127)
    box = warp.boxes(BOX)[0] * 120
    assert box == pytest.approx([x.min(), y.min(), x.max() + 1, y.max() + 1], abs=2)
    assert (x.mean() + 0.5, y.mean() + 0.5) == pytest.approx((60, 60), abs=0.3)


def test_a_box_is_visible_while_three_tenths_of_it_are_on_the_canvas():
    boxes = np.array([[0, 0, 1, 1], [0.65, 0, 1.65, 1], [0.75, 0, 1.75, 1], [2, 2, 3, 3]], "f4")
    assert is_visible(boxes).tolist() == [True, True, False, False]
