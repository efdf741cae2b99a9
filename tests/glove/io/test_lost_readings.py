import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.glove.io.jumps import without_jumps
from surehand.glove.io.reading import read_recording
from tests.glove.tracker_files import TIME_S, WORKING, timed, tracked, write, xyz

CLEAN = tracked()
NAMES = ["time_s", *xyz("pos_{} (mm)")]


def length(path):
    return np.linalg.norm(np.diff(path[np.isfinite(path).all(axis=1)], axis=0), axis=1).sum()


def missing_rows(values):
    return np.flatnonzero(np.isnan(values).all(axis=1)).tolist()


@pytest.mark.parametrize("rows", [WORKING, slice(0, 30), slice(1070, 1080), slice(300, 700)])
@pytest.mark.parametrize("mark", [-3.697314e28, 3.4e38, 0, -9999, 999.999, (500, -1, -1)])
@pytest.mark.parametrize("names", [NAMES, ["time_s", *xyz("T{}")]], ids=["mm", "no unit"])
def test_a_mark_for_a_lost_sensor_is_a_missing_reading(tmp_path, names, mark, rows):
    values = CLEAN.copy()
    values[rows] = mark
    recording = read_recording(write(tmp_path, names, timed(values)), name="g")
    assert missing_rows(recording.values) == list(range(len(values))[rows])
    kept = ~np.isnan(recording.values)
    np.testing.assert_array_equal(recording.values[kept], CLEAN[kept])


@pytest.mark.parametrize(
    ("name", "seen", "lost"),
    [
        ("State", "OK", "Missing"),
        ("status", "OK", "Too few markers"),
        ("valid", 1, 0),
        ("IsTracked", "True", "False"),
        ("occluded", 0, 1),
        ("Status", 0, 32),
    ],
)
def test_a_status_column_says_when_its_own_sensor_was_lost(tmp_path, name, seen, lost):
    status, held = np.full(len(CLEAN), seen, dtype=object), CLEAN.copy()
    status[WORKING], held[WORKING] = lost, CLEAN[WORKING.start - 1]
    names = ["time_s", *xyz("Sensor 1 {}", "Sensor 2 {}"), f"Sensor 2 {name}"]
    values = read_recording(write(tmp_path, names, timed(CLEAN, held, status)), name="g").values
    assert (missing_rows(values[:, :3]), missing_rows(values[:, 3:])) == ([], [340, 341, 342, 343])


def test_a_reading_that_is_held_while_the_hand_goes_on_is_missing(tmp_path):
    held = CLEAN.copy()
    held[311:340] = CLEAN[310]
    recording = read_recording(write(tmp_path, NAMES, timed(held)), name="g")
    assert missing_rows(recording.values) == list(range(311, 340))


def test_an_imus_row_of_zeros_and_a_garbled_bend_are_missing(tmp_path):
    imu, bend = np.hstack([tracked(1) / 100, tracked(2) - tracked(2)[0]]), CLEAN[:, 0].copy()
    imu[20], bend[500] = 0, 51234
    names = ["time_s", *xyz("acc_{}", "gyro_{}"), "index"]
    values = read_recording(write(tmp_path, names, timed(imu, bend)), name="g").values
    assert np.argwhere(np.isnan(values)).tolist() == [*([20, n] for n in range(6)), [500, 6]]


@pytest.mark.parametrize("template", ["pos_{} (mm)", "pos_{} (m)", "pos_{}", "gyro_{}", "flex_{}"])
def test_a_sensor_that_rests_at_zero_or_has_the_wrong_unit_loses_nothing(tmp_path, template):
    values = (CLEAN - np.median(CLEAN, axis=0)).round(0)
    path = write(tmp_path, ["time_s", *xyz(template)], timed(values))
    np.testing.assert_array_equal(read_recording(path, name="g").values, values)


@given(
    first=st.integers(0, 1060),
    count=st.integers(1, 400),
    change=st.sampled_from([lambda p: -p, lambda p: p + 400, lambda p: p - [0, 300, 0]]),
    unit_m=st.sampled_from([0.001, None]),
)
def test_a_jump_adds_no_length_wherever_it_is(first, count, change, unit_m):
    path = CLEAN.copy()
    path[first : first + count] = change(path[first : first + count])
    mended, jumps_s = without_jumps(TIME_S, path, unit_m)
    assert jumps_s
    assert length(mended) == pytest.approx(length(CLEAN), rel=0.02)


@given(st.integers(0, 1000), st.sampled_from([5, 10, 40, 240]), st.sampled_from([0.001, None]))
def test_a_hands_own_movement_is_no_jump(seed, rate_hz, unit_m):
    time_s = np.arange(27 * rate_hz) / rate_hz
    assert without_jumps(time_s, 3 * tracked(seed, time_s), unit_m)[1] == []
