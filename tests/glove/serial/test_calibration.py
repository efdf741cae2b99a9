import numpy as np
import pytest

from surehand.errors import InputError
from surehand.glove.serial.calibration import calibrate

NAMES = ["thumb", "index", "ring", "wrist_flexion", "acc_x"]
WOBBLE = np.array([[-1.0], [0], [1]])


def test_two_poses_give_degrees_whichever_way_a_sensor_runs():
    flat, fist = WOBBLE + [100, 800, 50, 0, 0], WOBBLE + [300, 400, 51, 90, 90]  # noqa: RUF005
    calibration = calibrate(NAMES, flat=flat, fist=fist)
    assert calibration.apply([200, 700, 50, 7, 8]) == [45, 22.5, 50, 7, 8]
    assert calibration.label(NAMES) == ["thumb (deg)", "index (deg)", *NAMES[2:]]
    assert calibration.unmoved == ("ring",)


def test_the_same_pose_twice_is_refused():
    with pytest.raises(InputError, match="No sensor told the fist"):
        calibrate(NAMES, flat=np.ones((3, 5)), fist=np.ones((3, 5)))


def test_unnamed_columns_cannot_be_calibrated():
    with pytest.raises(InputError, match="Name the columns"):
        calibrate(["column_1"], flat=WOBBLE, fist=WOBBLE + 99)
