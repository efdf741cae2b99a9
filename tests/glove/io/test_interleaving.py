import numpy as np
import pytest

from surehand.errors import InputError
from surehand.glove.io.reading import find_device, inspect_file, read_recording
from tests.glove.tracker_files import RATE_HZ, TIME_S, tracked, write, xyz

ONE, OTHER = tracked(1), tracked(2)
AXES = xyz("Acceleration {}(g)")


def in_turns(keys, turn=1, times=(TIME_S, TIME_S)):
    return [
        [time_s[row], key, *values[row]]
        for first in range(0, len(TIME_S), turn)
        for key, values, time_s in zip(keys, (ONE, OTHER), times, strict=True)
        for row in range(first, first + turn)
    ]


@pytest.mark.parametrize(
    ("title", "rows", "sensors"),
    [
        ("Device name", in_turns(["WT901A", "WT901B"], 4), ["WT901A", "WT901B"]),
        ("imu", in_turns([0, 1]), ["imu 0", "imu 1"]),
        ("source", in_turns(["c3:a1", "d4:0f"]), ["c3:a1", "d4:0f"]),
        ("Station", in_turns([1, 2], len(TIME_S)), ["Station 1", "Station 2"]),
        ("sensor_id", in_turns("ab", 1, (TIME_S, TIME_S + 0.004)), ["a", "b"]),
        ("node", in_turns("ab", 1, (TIME_S, TIME_S + 321)), ["a", "b"]),
    ],
    ids=["in fours", "numbers", "addresses", "one after the other", "staggered", "own clocks"],
)
def test_rows_are_parted_by_the_column_that_names_their_sensor(tmp_path, title, rows, sensors):
    path = write(tmp_path, ["time_s", title, *AXES], rows)
    preview, recording = inspect_file(path, name="g")
    np.testing.assert_array_equal(recording.values, np.hstack([ONE, OTHER]))
    np.testing.assert_allclose(recording.time_s, TIME_S, atol=1e-9)
    assert [(c.sensor, c.kind) for c in recording.channels[::3]] == [
        (sensor, "accelerometer") for sensor in sensors
    ]
    assert [question.topic for question in preview.questions] == ["hands"]
    assert find_device(path, name="g", devices={"saved": preview.device})[0] == "saved"


@pytest.mark.parametrize("header", [True, False])
def test_rows_without_a_clock_are_paired_in_order(tmp_path, header):
    rows = [row[1:] for row in in_turns([1, 2])]
    path = write(tmp_path, ["sensor", *AXES] if header else None, rows)
    recording = read_recording(path, name="g", rate_hz=RATE_HZ)
    np.testing.assert_array_equal(recording.values, np.hstack([ONE, OTHER]))


def test_a_key_may_name_the_hand_or_the_quantity(tmp_path):
    def channels(title, keys, axes):
        path = write(tmp_path, ["time_s", title, *axes], in_turns(keys))
        return [(c.kind, c.side) for c in read_recording(path, name="g").channels[::3]]

    assert channels("hand", "LR", AXES) == [("accelerometer", "left"), ("accelerometer", "right")]
    assert channels("type", ["ACC", "GYRO"], "xyz") == [
        ("accelerometer", None),
        ("gyroscope", None),
    ]


def test_a_sensor_that_falls_silent_has_missing_readings_and_the_other_keeps_its_own(tmp_path):
    rows = [row for row in in_turns("ab") if not 5 <= row[0] - 10 * (row[1] == "b") < 6]
    values = read_recording(write(tmp_path, ["time_s", "id", *AXES], rows), name="g").values
    expected = np.hstack([ONE, OTHER])
    expected[200:240, :3] = expected[600:640, 3:] = np.nan
    np.testing.assert_array_equal(values, expected)


@pytest.mark.parametrize(("title", "turn"), [("gesture", 10), ("id", 1), ("hand", 200)])
def test_a_label_that_changes_over_one_sensors_readings_parts_nothing(tmp_path, title, turn):
    rows = [[t, "abcd"[n // turn % 4], *ONE[n]] for n, t in enumerate(TIME_S)]
    recording = read_recording(write(tmp_path, ["time_s", title, *AXES], rows), name="g")
    np.testing.assert_array_equal(recording.values, ONE)


@pytest.mark.parametrize(
    "rows",
    [
        [row[2:] for row in in_turns("ab")],
        [row[2:] for row in in_turns("ab", 4)],
        [row for a, b in zip(ONE, OTHER, strict=True) for row in (a, -b, a - b, [0, 0, 1])],
    ],
    ids=["two sensors", "in fours", "a matrix a sample"],
)
def test_rows_that_take_turns_with_no_such_column_are_refused(tmp_path, rows):
    with pytest.raises(InputError, match="take turns between sensors"):
        read_recording(write(tmp_path, AXES, rows), name="g", rate_hz=RATE_HZ)


def test_runs_of_uneven_length_with_no_such_column_are_refused_too(tmp_path):
    rows = in_turns("ab")
    turns = np.random.default_rng(0).integers(5, 15, len(rows)).repeat(20)[: len(rows)].cumsum()
    order = np.lexsort(([row[1] for row in rows], turns[::2].repeat(2) // 150))
    path = write(tmp_path, ["time_s", *AXES], [rows[i][:1] + rows[i][2:] for i in order])
    with pytest.raises(InputError, match="take turns between sensors"):
        read_recording(path, name="g")


def test_a_sensors_name_in_another_case_is_the_same_sensor(tmp_path):
    rows = in_turns(["left", "right"])
    for row in rows[10::6]:
        row[1] = row[1].upper()
    recording = read_recording(write(tmp_path, ["time_s", "hand", *AXES], rows), name="g")
    np.testing.assert_array_equal(recording.values, np.hstack([ONE, OTHER]))


@pytest.mark.parametrize("tremor_hz", [4, 5, 8, 9.7])
def test_a_tremor_is_not_taken_for_turns(tmp_path, tremor_hz):
    values = np.sin(2 * np.pi * tremor_hz * TIME_S[:, None] + [0, 1, 2]) + ONE / 1000
    assert read_recording(write(tmp_path, AXES, values), name="g", rate_hz=RATE_HZ).values.size
