import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surehand.glove.analysis.display import hand_poses, signal_window
from surehand.glove.column_names import channel_named
from surehand.glove.recording import Signals

TIME_S = np.arange(1000) / 100
CYCLE = (1 - np.cos(np.pi * TIME_S)) / 2


def recording(columns, time_s=TIME_S):
    values = np.column_stack(list(columns.values()))
    return Signals(time_s, values, tuple(map(channel_named, columns)), 100)


def poses(columns):
    return hand_poses(recording(columns), start_s=0, end_s=10)


def test_thinning_keeps_peaks_that_last_one_sample():
    spiky = CYCLE.copy()
    spiky[[123, 777]] = 9, -9
    window = signal_window(recording({"index": spiky}), start_s=0, end_s=10, points=50)
    assert len(window.time_s) == len(window.values[0]) == len(window.activity) <= 50
    assert (min(window.values[0]), max(window.values[0])) == (-9, 9)
    assert np.all(np.diff(window.time_s) > 0)


def test_a_short_window_is_exact_and_breaks_at_holes_and_gaps():
    time_s = np.array([0, 0.01, 0.02, 1, 1.01, 1.02])
    gappy = recording({"index": np.array([1, np.nan, 3, 4, 5, 6])}, time_s)
    window = signal_window(gappy, start_s=0, end_s=1.01, points=100)
    assert window.values == [[1, None, 3, None, 4, 5]]


def test_a_window_past_the_end_is_empty():
    glove = recording({"index": CYCLE})
    assert signal_window(glove, start_s=20, end_s=30, points=100).values == [[]]
    assert hand_poses(glove, start_s=20, end_s=30).time_s == []


def test_without_a_named_finger_there_is_no_hand():
    assert poses({"sensor_1": CYCLE, "acc_x": CYCLE}) is None


def test_angles_are_shown_as_measured_at_25_hz():
    hand = poses({"index_pip (rad)": CYCLE})
    [joint] = hand.joints
    assert (joint.finger, joint.joint, hand.calibrated) == ("index", "pip", True)
    np.testing.assert_allclose(np.diff(hand.time_s), 0.04)
    np.testing.assert_allclose(joint.degrees, np.degrees(CYCLE[::4]), atol=0.06)


@pytest.mark.parametrize("gain", [300, -300])
def test_a_raw_sensor_bends_its_whole_finger_from_open(gain):
    hand = poses({"ring": 500 + gain * CYCLE})
    assert not hand.calibrated
    assert [joint.joint for joint in hand.joints] == ["mcp", "pip", "dip"]
    assert all(j.degrees[0] < 10 and 35 < j.degrees[25] <= 90 for j in hand.joints)


TURN = Rotation.from_euler("xyz", np.outer(CYCLE, [40, 20, 0]), degrees=True)


@pytest.mark.parametrize(
    ("names", "values"),
    [
        (["qw", "qx", "qy", "qz"], TURN.as_quat(scalar_first=True)),
        (["quat_x", "quat_y", "quat_z", "quat_w"], TURN.as_quat()),
        (["q0", "q1", "q2", "q3"], TURN.as_quat(scalar_first=True)),
        (["roll", "pitch", "yaw"], TURN.as_euler("xyz", degrees=True)),
        (["ax", "ay", "az"], TURN.inv().apply([0, 0, 9.81])),
    ],
)
def test_the_wrist_turns_as_its_sensors_say(names, values):
    hand = poses({"index": CYCLE, **dict(zip(names, values.T, strict=True))})
    error = Rotation.from_quat(hand.wrist_xyzw) * TURN[::4].inv()
    assert np.degrees(error.magnitude()).max() < 4


def test_acceleration_without_gravity_gives_no_wrist():
    assert poses({"index": CYCLE, **{f"a{x}": CYCLE - 0.5 for x in "xyz"}}).wrist_xyzw is None
