import json

import numpy as np
import pytest

from tests.glove.tracker_files import tracked, write, xyz
from tests.support.commands import operate


@pytest.fixture
def glove_file(tmp_path):
    """Three flexions at 50 Hz, from 1 to 3 s, 5 to 7 s and 9 to 11 s, and a dead sensor."""
    time_s = np.arange(600) / 50
    bend = np.sin(np.pi * np.clip((time_s % 4 - 1) / 2, 0, 1)) ** 2 * (60 + time_s)
    path = tmp_path / "glove.csv"
    path.write_text("index,ring\n" + "".join(f"{value:.2f},7\n" for value in bend))
    return path


def test_an_unknown_rate_is_null_and_the_warning_says_what_to_give(glove_file):
    result = json.loads(operate("glove", "inspect", glove_file, "--json").stdout)
    assert (result["rows"], result["channels"]) == (600, ["index", "ring"])
    assert (result["rate_hz"], result["repetitions"]) == (None, [])
    assert "--rate" in result["warnings"][0]


def test_a_saved_device_stands_in_for_the_rate(glove_file, tmp_path):
    device = tmp_path / "device.json"
    operate("glove", "inspect", glove_file, "--rate", 50, "--save-device", device)
    result = json.loads(
        operate("glove", "inspect", glove_file, "--device", device, "--json").stdout
    )
    assert result["rate_hz"] == 50
    np.testing.assert_allclose(result["repetitions"], [[1, 3], [5, 7], [9, 11]], atol=0.15)
    assert any("ring stays at 7" in warning for warning in result["warnings"])


@pytest.mark.parametrize(
    ("device", "cause"),
    [("jigsaws", "has no column"), ("absent", "one of hiteg"), ("glove.csv", "is not a device")],
)
def test_a_wrong_device_exits_with_one_line(glove_file, device, cause):
    device = glove_file if device == "glove.csv" else device
    done = operate("glove", "inspect", glove_file, "--device", device, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_device_is_never_saved_over_the_recording(glove_file):
    readings = glove_file.read_text()
    done = operate("glove", "inspect", glove_file, "--rate", 50, "--save-device", glove_file)
    assert (done.returncode, glove_file.read_text()) == (2, readings)


def test_one_answer_gives_a_trackers_hands_and_unit_now_and_for_later_files(tmp_path):
    names = xyz(*(f"Sensor #{number} {{}}" for number in range(1, 5)))
    path = write(tmp_path, names, np.hstack([tracked(seed) / 1000 for seed in range(4)]).tolist())
    unasked = json.loads(operate("glove", "features", path, "--rate", 40, "--json").stdout)
    assert unasked["metrics"]["duration"] > 0
    assert "which hand" in unasked["withheld"]["path_length"]
    assert ["--left" in unasked["warnings"][0], "--unit m" in unasked["warnings"][1]] == [True] * 2

    device = tmp_path / "device.json"
    answer = ["--rate", 40, "--left", "1:index,2:wrist", "--right", "Sensor #3,4", "--unit", "m"]
    operate("glove", "inspect", path, *answer, "--save-device", device)
    now, later = (
        json.loads(operate("glove", "features", path, *options, "--json").stdout)
        for options in (answer, ["--device", device])
    )
    assert now == later
    assert (now["units"]["path_length"], now["warnings"]) == ("m", [])
    assert 0 < now["metrics"]["non_dominant_share"] < 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--left", "7"], "The sensors are: Sensor 1, Sensor 2"),
        (["--left", "1:elbow"], "must be one of wrist"),
        (["--left", "1", "--right", "1"], "given twice"),
        (["--unit", "deg"], "Give m, cm, mm or in"),
    ],
)
def test_a_wrong_answer_is_refused_with_its_cause(tmp_path, options, cause):
    path = write(tmp_path, xyz("Sensor 1 {}", "Sensor 2 {}"), np.hstack([tracked()] * 2).tolist())
    done = operate("glove", "inspect", path, *options)
    assert (done.returncode, cause in done.stderr) == (2, True)
