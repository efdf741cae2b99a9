from dataclasses import replace

import numpy as np
import pytest

from surehand import InputError
from surehand.steps import movement_of_recording, movement_of_tracks
from surehand.steps.augmentation import upright
from surehand.tracking import Tracks
from tests.steps.stitching import by_a_left_hander, stitching

RECORDING, _ = stitching(0, stitches=1)
USUAL = movement_of_recording(RECORDING)


def turned(recording, matrix):
    return replace(
        recording, values=(recording.values.reshape(-1, 3) @ matrix).reshape(recording.values.shape)
    )


def test_units_origin_and_column_order_leave_a_movement_alike():
    other = replace(
        RECORDING, values=(RECORDING.values / 1000 + 5)[:, ::-1], channels=RECORDING.channels[::-1]
    )
    movement = movement_of_recording(other)
    assert movement.names == (
        "dominant wrist",
        "dominant index",
        "non-dominant wrist",
        "non-dominant index",
    )
    assert movement.values == pytest.approx(USUAL.values, abs=1e-4)
    assert movement.size == pytest.approx(USUAL.size / 1000, rel=1e-4)


@pytest.mark.parametrize("axes", [np.eye(3), np.eye(3)[[1, 2, 0]]], ids=["y across", "another"])
def test_a_left_hander_is_mirrored_along_whichever_axis_runs_across(axes):
    left = movement_of_recording(turned(by_a_left_hander(RECORDING), axes), left_handed=True)
    assert left.values == pytest.approx(
        movement_of_recording(turned(RECORDING, axes)).values, abs=1e-4
    )


@pytest.mark.parametrize("axes", [np.eye(3), np.diag([1, -1, -1]), np.eye(3)[[1, 2, 0]]])
def test_the_fingers_tell_which_way_is_up(axes):
    heights = upright(movement_of_recording(turned(RECORDING, axes)))[..., 2]
    assert heights == pytest.approx(USUAL.values[..., 2], abs=1e-4)


def test_a_dead_sensor_is_left_out():
    values = RECORDING.values.copy()
    values[:, 3:6] = 7
    assert (
        "non-dominant index" not in movement_of_recording(replace(RECORDING, values=values)).names
    )


def tracks_of(centres):
    boxes = np.concatenate([centres - 25, centres + 25], axis=2).astype(np.float32)
    return Tracks(640, 480, np.arange(len(centres)) / 30, boxes, boxes[..., 0] * 0 + 1)


def test_a_video_is_measured_in_hand_widths_and_a_lost_hand_is_bridged():
    centres = np.tile([[200.0, 200], [400, 200]], (300, 1, 1))
    centres[100:130, 0] = np.nan
    movement = movement_of_tracks(tracks_of(centres))
    assert movement.values * movement.size == pytest.approx(
        np.tile([[-2, 0], [2, 0]], (100, 1, 1)), abs=1e-3
    )
    centres[:, 0] = np.nan
    with pytest.raises(InputError, match="both hands"):
        movement_of_tracks(tracks_of(centres))
