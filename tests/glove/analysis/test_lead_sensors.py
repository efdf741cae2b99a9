"""Which sensors the figures come from, and which faults cost a recording its score."""

from dataclasses import replace

import numpy as np
import pytest

from surehand.glove.analysis.attempts import MarkedRecording, measure_attempt
from surehand.glove.analysis.features import summarise
from surehand.glove.analysis.quality import check_quality
from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.io.device import BUILT_IN_DEVICES
from surehand.glove.io.reading import preview_reading, read_recording
from surehand.glove.recording import Take
from tests.glove.tracker_files import RATE_HZ, WORKING, timed, tracked, write, xyz

SENSORS = [f"{side}_{place}" for side in ("left", "right") for place in ("index", "thumb", "wrist")]
NAMES = ["time_s", *xyz(*(f"{sensor}_position_{{}} (mm)" for sensor in SENSORS))]
VALUES = np.hstack([tracked(seed) for seed in range(6)])
LEFT_INDEX, RIGHT_WRIST = slice(0, 3), slice(15, 18)


@pytest.fixture
def measure(tmp_path):
    def summary_of(names, rows, *, ignore=(), left_handed=False):
        path, device = write(tmp_path, names, rows), None
        if ignore:
            device = preview_reading(path, name="g").device
            columns = [
                each.model_copy(update={"role": "ignored"}) if each.name in ignore else each
                for each in device.columns
            ]
            device = device.model_copy(update={"columns": tuple(columns)})
        recording = read_recording(path, name="g", device=device)
        marked = MarkedRecording(recording, find_repetitions(recording))
        return measure_attempt([marked], left_handed=left_handed).summary

    return summary_of


def figures(summary):
    return {metric.key: metric.value for metric in summary.metrics}


def changed(rows, columns, value, values=VALUES):
    values = values.copy()
    values[rows, columns] = value
    return values


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_order_and_case_of_columns_change_nothing(measure, left_handed):
    order = np.random.default_rng(0).permutation(len(NAMES))
    names, rows = [NAMES[i].upper() for i in order], np.array(timed(VALUES))[:, order].tolist()
    clean = measure(NAMES, timed(VALUES), left_handed=left_handed)
    other = measure(names, rows, left_handed=left_handed)
    assert (other.basis, figures(other)) == (clean.basis, pytest.approx(figures(clean)))
    assert {key.lower(): value for key, value in other.paper_features.items()} == pytest.approx(
        {key.lower(): value for key, value in clean.paper_features.items()}
    )


def test_the_path_is_the_wrists(measure):
    wrists = measure([NAMES[0], *NAMES[7:10], *NAMES[16:]], timed(VALUES[:, 6:9], VALUES[:, 15:]))
    assert figures(measure(NAMES, timed(VALUES))) == pytest.approx(figures(wrists))


@pytest.mark.parametrize("ignore", [(), NAMES[1:4]], ids=["left as it is", "ignored"])
@pytest.mark.parametrize(
    ("rows", "value"), [(slice(None), 0), (slice(None), np.nan), (slice(300, None), 0)]
)
def test_a_dead_spare_sensor_changes_no_figure_and_gets_no_features(measure, rows, value, ignore):
    clean = measure(NAMES, timed(VALUES))
    dead = measure(NAMES, timed(changed(rows, LEFT_INDEX, value)), ignore=ignore)
    assert (dead.unscorable, dead.basis) == (None, clean.basis)
    assert figures(dead) == pytest.approx(figures(clean))
    assert len(dead.paper_features) == len(clean.paper_features) - 3 * 39


@pytest.mark.parametrize("value", [0, tracked(9) % 0.1], ids=["dead", "on the bench"])
def test_a_live_sensor_stands_in_for_a_dead_lead_on_another_basis(measure, value):
    dead = measure(NAMES, timed(changed(slice(None), RIGHT_WRIST, value)))
    without = measure(NAMES[:16], timed(VALUES[:, :15]))
    assert (dead.unscorable, figures(dead)) == (None, pytest.approx(figures(without)))
    assert dead.lost_leads == tuple(name.lower() for name in NAMES[16:])


def test_fingers_are_measured_beside_a_fixed_origin(measure):
    names = ["time_s", *xyz("Hand_Position_{}"), "Index_MCP", "Index_PIP"]
    summary = measure(names, timed(0 * VALUES[:, :3], VALUES[:, :2]))
    assert summary.unscorable is None
    assert figures(summary) == figures(measure(["time_s", *names[4:]], timed(VALUES[:, :2])))


def test_one_hand_is_not_measured_as_both(measure):
    summary = measure(NAMES, timed(changed(slice(None), slice(0, 9), 0)))
    assert "left_wrist" in summary.unscorable
    assert figures(summary)["path_length"] is None


def test_sensors_on_unknown_hands_give_time_alone(measure):
    names = ["time_s", *xyz(*(f"Sensor #{n} {{}}" for n in range(1, 7)))]
    summary = measure(names, timed(VALUES))
    assert figures(summary)["duration"] == pytest.approx(3, abs=0.4)
    [path] = [metric for metric in summary.metrics if metric.key == "path_length"]
    assert (path.value, "which hand" in path.withheld) == (None, True)


@pytest.mark.parametrize("rows", [WORKING, slice(0, 50), slice(215, 265), slice(1030, None)])
@pytest.mark.parametrize("how", ["zeros", "rows dropped"])
def test_a_brief_dropout_or_one_at_rest_costs_nothing(measure, rows, how):
    names, one = NAMES[:4], VALUES[:, :3]
    lost = timed(changed(rows, slice(None), 0, one))
    if how == "rows dropped":
        del lost[rows]
    summary = measure(names, lost)
    assert summary.unscorable is None
    assert figures(summary)["path_length"] == pytest.approx(
        figures(measure(names, timed(one)))["path_length"], rel=0.02
    )


@pytest.mark.parametrize(
    ("start_s", "length_s", "is_scored"),
    [(8, 1, True), (10.4, 1.2, True), (44, 12, True), (7.5, 4, False), (90, 30, False)],
    ids=["short", "in a pause", "in a long pause", "long", "to the end"],
)
def test_only_a_long_dropout_during_work_costs_a_whole_attempt_its_figures(
    tmp_path, start_s, length_s, is_scored
):
    time_s = np.arange(120 * RATE_HZ) / RATE_HZ
    working_s = np.where((time_s > 41) & (time_s < 61), 41, time_s)
    values = np.hstack([tracked(seed, working_s) for seed in (1, 2)])
    names = ["time_s", *NAMES[7:10], *NAMES[16:]]
    clean = read_recording(write(tmp_path, names, timed(values, time_s=time_s)), name="g")
    rows = (time_s >= start_s) & (time_s < start_s + length_s)
    lost = replace(clean, values=changed(rows, slice(3, 6), np.nan, clean.values))
    whole, summary = (
        summarise([Take(each, ((2, 119),))], left_handed=False, covers="attempt")
        for each in (clean, lost)
    )
    assert figures(summary)["duration"] == 117
    if is_scored:
        assert summary.unscorable is None
        assert figures(summary)["path_length"] == pytest.approx(figures(whole)["path_length"], 0.02)
    else:
        assert "right_wrist" in summary.unscorable
        assert figures(summary)["path_length"] is None
        assert any(finding.blocks_score for finding in check_quality(lost))


def test_a_robots_hand_controls_lead_and_keep_every_reading(tmp_path):
    values = np.hstack([tracked(seed) / 1000 for seed in range(26)])[:, :76]
    values[500:, 19:22] += 0.3
    values[:, 38:41] = 0.1
    device = BUILT_IN_DEVICES["jigsaws"].device
    recording = read_recording(write(tmp_path, None, values.tolist()), name="g", device=device)
    np.testing.assert_array_equal(recording.values, values)
    controls = replace(recording, values=values[:, :38], channels=recording.channels[:38])
    whole, alone = (
        summarise([Take(each, each.marked_repetitions)], left_handed=False)
        for each in (recording, controls)
    )
    assert (figures(whole), len(whole.paper_features)) == (figures(alone), 76 * 39 + 1)
