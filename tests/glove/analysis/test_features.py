from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from surehand.errors import InputError
from surehand.glove.analysis.features import summarise
from surehand.glove.analysis.paper_features import window_means
from surehand.glove.channels import Channel
from surehand.glove.recording import Signals, Take
from surehand.glove.simulation import simulate_lab

SESSION = next(simulate_lab(subjects=1, sessions=1, seed=0))
RECORDING = SESSION.recording


def summary_of(*, spans=SESSION.repetitions, left_handed=False, **changes):
    return summarise([Take(replace(RECORDING, **changes), spans)], left_handed=left_handed)


def metrics_of(summary):
    return {metric.key: metric.value for metric in summary.metrics}


def reaches(time_s, size):
    """Four minimum-jerk strokes to and fro, of 1 s each, with pauses of 1 s between."""
    t = np.clip(time_s[:, None] - [1, 3, 5, 7], 0, 1)
    return size * (10 * t**3 - 15 * t**4 + 6 * t**5) @ [1, -1, 1, -1]


def measured(columns, *, rate_hz=100, left_handed=False):
    time_s = np.arange(0, 9, 1 / rate_hz)
    channels = tuple(
        Channel(name=f"c{n}", kind=kind, side=side) for n, (kind, side, _) in enumerate(columns)
    )
    values = np.column_stack([signal(time_s) for *_, signal in columns])
    values += np.random.default_rng(0).normal(0, 1e-4, values.shape)
    take = Take(Signals(time_s, values, channels, rate_hz), ((1, 8),))
    return metrics_of(summarise([take], left_handed=left_handed))


def test_the_papers_glove_gives_781_features():
    summary = summary_of()
    assert len(summary.paper_features) == 781
    assert summary.paper_features["duration"] == np.median(np.diff(SESSION.repetitions))
    assert summary.unscorable is None


def test_windows_of_a_ramp_lie_at_their_middles():
    ramp = np.linspace(0, 999, 137)[:, None]
    assert window_means(ramp)[:, 0] == pytest.approx(24.5 + 25 * np.arange(39))


def test_idle_ends_do_not_shift_the_windows():
    loose = summary_of(spans=tuple((start - 1, end + 1) for start, end in SESSION.repetitions))
    assert loose.windows()[:14] == pytest.approx(summary_of().windows()[:14], abs=1)


@settings(max_examples=10)
@given(st.integers(0, 1000))
def test_no_offset_or_gain_on_bend_sensors_changes_a_default_feature(seed):
    random = np.random.default_rng(seed)
    values = RECORDING.values.copy()
    values[:, :14] = values[:, :14] * random.lognormal(0, 2, 14) + random.normal(0, 500, 14)
    assert summary_of(values=values).default_features == pytest.approx(
        summary_of().default_features
    )


def test_a_left_handers_mirror_image_has_the_same_features():
    values = RECORDING.values.copy()
    values[:, [15, 17, 19]] *= -1
    left, right = summary_of(values=values, left_handed=True), summary_of()
    assert left.default_features == pytest.approx(right.default_features)
    assert left.shapes() == pytest.approx(right.shapes())


def test_one_file_a_repetition_is_one_session():
    takes = []
    for start, end in SESSION.repetitions:
        rows = (RECORDING.time_s >= start - 1) & (RECORDING.time_s <= end + 1)
        zero = RECORDING.time_s[rows][0]
        part = replace(
            RECORDING, time_s=RECORDING.time_s[rows] - zero, values=RECORDING.values[rows]
        )
        takes.append(Take(part, ((start - zero, end - zero),)))
    apart = summarise(takes, left_handed=False)
    assert metrics_of(apart) == pytest.approx(metrics_of(summary_of()), rel=0.03)
    assert apart.layout == summary_of().layout


def test_files_of_different_devices_are_refused():
    bends = replace(RECORDING, values=RECORDING.values[:, :14], channels=RECORDING.channels[:14])
    with pytest.raises(InputError, match="different channels"):
        summarise([Take(RECORDING, ()), Take(bends, ())], left_handed=False)


@pytest.mark.parametrize(
    ("columns", "has", "lacks"),
    [
        (slice(0, 14), "finger_travel", "wrist_turning"),
        (slice(14, 20), "wrist_turning", "finger_travel"),
        (slice(14, 17), "movements", "wrist_turning"),
        (slice(0, 1), "finger_travel", "path_length"),
    ],
)
def test_a_device_gets_the_metrics_that_its_channels_allow(columns, has, lacks):
    summary = summary_of(values=RECORDING.values[:, columns], channels=RECORDING.channels[columns])
    assert metrics_of(summary)[has] > 0
    assert lacks not in metrics_of(summary)
    assert summary.unscorable is None
    assert summary.layout != summary_of().layout


@pytest.mark.parametrize("rate_hz", [25, 100, 1000])
def test_four_strokes_of_a_finger_are_four_movements_beside_one_that_is_still(rate_hz):
    columns = [("bend", None, lambda t: reaches(t, 1)), ("bend", None, lambda t: 0 * t)]
    found = measured(columns, rate_hz=rate_hz)
    assert found["movements"] == 4
    assert found["idle_time"] == pytest.approx(3.5, abs=0.3)
    assert found["time_variation"] is None


def test_a_gyroscopes_bias_is_not_turning():
    found = measured([("gyroscope", None, lambda t: np.gradient(reaches(t, 90), t) + 25)])
    assert found["wrist_turning"] == pytest.approx(360, rel=0.02)


@pytest.mark.parametrize(("left_handed", "share"), [(False, 25), (True, 75)])
def test_two_tracked_hands_give_path_grasps_and_the_other_hands_share(left_handed, share):
    columns = [
        (kind, side, lambda t, size=size: reaches(t, size))
        for side, size in (("left", 0.1), ("right", 0.3))
        for kind in ("position", "gripper")
    ]
    found = measured(columns, left_handed=left_handed)
    assert found["path_length"] == pytest.approx(1.6, rel=0.02)
    assert found["grasps"] == pytest.approx(4, rel=0.02)
    assert found["non_dominant_share"] == pytest.approx(share, abs=1)


@pytest.mark.parametrize("jump_s", [1, 1e9])
def test_a_repetition_with_a_gap_is_not_measured_and_blocks_a_score(jump_s):
    first, *others = SESSION.repetitions
    time_s = RECORDING.time_s + jump_s * (RECORDING.time_s > first[0] + 2)
    later = tuple((start + jump_s, end + jump_s) for start, end in others)
    summary = summary_of(time_s=time_s, spans=((first[0], first[1] + jump_s), *later))
    whole = metrics_of(summary_of(spans=tuple(others)))
    assert metrics_of(summary)["wrist_turning"] == pytest.approx(whole["wrist_turning"], rel=1e-3)
    assert "dropped" in summary.unscorable


def test_a_channel_with_no_readings_leaves_the_others_measured():
    values = RECORDING.values.copy()
    values[:, 0] = np.nan
    summary = summary_of(values=values)
    assert "thumb_pip" in summary.unscorable
    assert len(summary.paper_features) == 781 - 39


@pytest.mark.parametrize(
    "changes",
    [
        {"spans": ()},
        {"spans": ((5, 5.01),)},
        {"spans": ((1e4, 2e4),)},
        {"values": np.full_like(RECORDING.values, 0.1)},
        {"values": np.full_like(RECORDING.values, np.nan)},
    ],
)
def test_nothing_to_measure_gives_a_reason(changes):
    summary = summary_of(**changes)
    assert summary.unscorable
    assert not metrics_of(summary)["movements"]
    assert all(metric.withheld for metric in summary.metrics if metric.value is None)
