"""Physical sensors: how a header names them, what is asked of them, and devices that know them."""

import numpy as np
import pytest

from surehand.glove.io.device import Device, SensorSetting
from surehand.glove.io.reading import find_device, inspect_file, read_recording
from surehand.glove.io.sensor_questions import set_sensors
from surehand.glove.io.storage import load_recording, save_recording
from tests.glove.tracker_files import xyz

TIME_S = np.arange(200) / 50


@pytest.fixture
def save(tmp_path):
    def write(names, values=None, *, header=True):
        if values is None:
            values = 30 + np.random.default_rng(0).normal(size=(len(TIME_S), len(names)))
        path = tmp_path / "stored"
        top = ";".join(["time_s", *names]) if header else ""
        np.savetxt(path, np.column_stack([TIME_S, values]), "%.5f", ";", header=top, comments="")
        return path

    return write


def matrix(template):
    return [template.format(row, column) for row in "012" for column in "012"]


P, O, A, G = "position", "orientation", "accelerometer", "gyroscope"  # noqa: E741
HEADERS = {
    "ndi": (["Q0", *xyz("Q{}", "T{}"), "Error", "Face"], {(None, O): 4, (None, P): 3}, ["unit"]),
    "numbered": (
        [*xyz("Sensor #1 {}", "Sensor #2 {}"), *matrix("Sensor #1 Rotation Matrix M{},{}")],
        {("sensor #1", P): 3, ("sensor #2", P): 3, ("sensor #1", O): 9},
        ["hands", "unit"],
    ),
    "polhemus": (
        [*xyz("{} (in)"), "Azimuth", "Elevation", "Roll"],
        {(None, P): 3, (None, O): 3},
        [],
    ),
    "cells": ([*xyz("{}_mm"), *matrix("R{}{}")], {(None, P): 3, (None, O): 9}, []),
    "markers": (
        xyz("Marker1_{}", "Marker2_{}"),
        {("marker1", P): 3, ("marker2", P): 3},
        ["hands", "unit"],
    ),
    "labels": (
        xyz("Pos {} (left) [mm]", "Pos {} (right) [mm]"),
        {("left", P): 3, ("right", P): 3},
        [],
    ),
    "letters": (
        xyz("L_wrist_{} (m)", "R_wrist_{} (m)"),
        {("l_wrist", P): 3, ("r_wrist", P): 3},
        [],
    ),
    "one hand": (
        xyz("WristPos{}", "IndexTipPos{}"),
        {("wrist", P): 3, ("indextip", P): 3},
        ["unit"],
    ),
    "two wrists": (
        xyz("wrist1_acc_{}", "wrist2_acc_{}"),
        {("wrist1", A): 3, ("wrist2", A): 3},
        ["hands"],
    ),
    "one imu": (
        xyz("RawAccel{}", "acc_smoothed_{}", "RawGyro{}"),
        {(None, A): 6, (None, G): 3},
        [],
    ),
    "two imus": (xyz("Ac{}", "Ac{}2"), {(None, A): 3, ("2", A): 3}, ["hands"]),
    "listed": (["acc_1", "acc_2", "acc_3", "quat0", "quat1"], {(None, A): 3, (None, O): 2}, []),
    "short angles": (
        [*xyz("S1_{}"), "S1_a", "S1_e", "S1_r", "S1_quality"],
        {("s1", P): 3, ("s1", O): 3},
        ["unit"],
    ),
    "tools": (
        xyz("needle_{}", "forceps_{}"),
        {("needle", P): 3, ("forceps", P): 3},
        ["hands", "unit"],
    ),
    "two ranges": (
        xyz("Accel_LN_{}_CAL", "Accel_WR_{}_CAL", "Gyro_{}_CAL"),
        {(None, A): 6, (None, G): 3},
        [],
    ),
    "torque": (xyz("F{}", "T{}"), {(None, "other"): 6}, []),
    "unknown": (xyz("gravity_{}", "{} (uT)"), {(None, "other"): 6}, []),
}


@pytest.mark.parametrize("case", [str, str.upper, str.lower])
@pytest.mark.parametrize("kind", HEADERS)
def test_a_header_gives_its_sensors_in_any_case_and_order(save, kind, case):
    names, expected, topics = HEADERS[kind]
    names = np.random.default_rng(1).permutation([case(name) for name in names])
    preview, recording = inspect_file(save(names), name="g")
    found = [(c.sensor and c.sensor.lower(), c.kind) for c in recording.channels]
    assert {key: found.count(key) for key in found} == expected
    assert [question.topic for question in preview.questions] == topics
    assert not any(question.required for question in preview.questions)


def test_plain_axes_that_hold_gravity_are_no_position(save):
    values = np.random.default_rng(0).normal([0, 0, 9.8], 0.3, (len(TIME_S), 3))
    assert read_recording(save(xyz("{}"), values), name="g").channels[0].kind == "other"


def test_the_proposal_puts_sensors_that_move_together_on_one_hand_and_is_not_applied(save):
    one, other = np.random.default_rng(0).normal(0, 0.01, (2, len(TIME_S), 3)).cumsum(axis=1)
    names = xyz(*(f"Sensor {number} {{}}" for number in (1, 2, 3, 10)))
    path = save(names, np.hstack([one, other, one + 0.05, other + 0.05]))
    preview, recording = inspect_file(path, name="g")
    hands, unit = preview.questions
    assert [each.side for each in hands.sensors] == ["left", "right", "left", "right"]
    assert {each.unit for each in unit.sensors} == {"m"}
    assert {(c.side, c.unit) for c in recording.channels} == {(None, None)}

    wrist = SensorSetting(name="Sensor 10", place="wrist")
    device = set_sensors(preview.device, [*hands.sensors, *unit.sensors, wrist])
    preview, recording = inspect_file(path, name="g", device=device)
    last = recording.channels[-1]
    assert (preview.questions, last.side, last.unit, last.place) == ((), "right", "m", "wrist")


def test_a_device_applies_to_the_same_columns_in_any_order_or_case(save):
    def device_of(names, **options):
        return inspect_file(save(names, **options), name="g")[0].device

    devices = {
        "fewer": device_of(["thumb", "index"]),
        "more": device_of(["thumb", "index", "ring", "little"]),
        "preferred": device_of(["thumb", "index", "ring"]),
        "later": device_of(["ring", "thumb", "index"]),
        "bare": device_of("abc", header=False),
    }

    def key_of(names, **options):
        return find_device(save(names, **options), name="g", devices=devices)[0]

    assert key_of(["RING", "Index", "battery", "thumb"]) == "preferred"
    assert key_of(["ring", "index"]) is None
    assert key_of("abc", header=False) == "bare"
    assert key_of("abcd", header=False) is None


@pytest.mark.parametrize("keeps_channel", [True, False])
def test_an_ignored_sensor_is_still_known_as_the_devices(save, tmp_path, keeps_channel):
    path = save([*xyz("Sensor 1 {}"), "thumb", "battery"])
    preview, whole = inspect_file(path, name="g")
    fields = preview.device.model_dump()
    for column in fields["columns"][1:4]:
        column.update(role="ignored", channel=column["channel"] if keeps_channel else None)
    recording = read_recording(path, name="g", device=Device.model_validate(fields))
    save_recording(recording, tmp_path / "kept")
    kept = load_recording(tmp_path / "kept")
    assert (kept.ignored, kept.channels, whole.ignored) == (
        whole.channels[:3],
        whole.channels[3:],
        (),
    )
