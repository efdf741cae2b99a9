from dataclasses import replace

import numpy as np
import pytest

from surehand.glove.analysis.quality import check_quality
from surehand.glove.channels import Channel
from surehand.glove.recording import Signals
from surehand.glove.simulation import simulate_lab
from tests.support.suturing import suturing

TIME_S = np.arange(1000) / 50
BEND = 500 + 300 * np.sin(TIME_S * 2) + np.random.default_rng(0).normal(0, 3, 1000)


def recording(values=BEND, time_s=TIME_S, kind="bend"):
    return Signals(time_s, values[:, None], (Channel(name="index", kind=kind),), 50)


def faults(recording):
    return [(f.kind, f.channel, f.blocks_score) for f in check_quality(recording)]


def between(start_s, end_s):
    return (start_s <= TIME_S) & (end_s > TIME_S)


def test_sound_recordings_have_no_findings():
    assert faults(recording()) == faults(recording(BEND.round())) == []
    for session in simulate_lab(subjects=2, sessions=1, seed=0):
        assert faults(session.recording) == []


@pytest.mark.parametrize(
    ("values", "kind", "blocks"),
    [
        (np.full(1000, 512.0), "dead", True),
        (np.full(1000, np.nan), "dead", True),
        (np.where(between(12, 20), 0, BEND), "dead", True),
        (np.minimum(BEND, 700), "saturated", True),
        (np.clip(BEND, 300, 700), "saturated", True),
        (np.maximum(BEND, 333).round(), "saturated", True),
        (np.where(between(5, 5.5), 1023, BEND.round()), "saturated", False),
        (np.where(between(5, 7), np.nan, BEND), "gappy", True),
        (np.where(between(5, 5.05), np.nan, BEND), "gappy", False),
    ],
)
def test_a_faulty_sensor_is_named(values, kind, blocks):
    assert faults(recording(values)) == [(kind, "index", blocks)]


def test_a_steady_thermometer_does_not_block_a_score():
    assert faults(recording(np.full(1000, 21.0), kind="other")) == [("dead", "index", False)]


@pytest.mark.parametrize(("end_s", "lost", "blocks"), [(5.03, 2, False), (6, 50, True)])
def test_dropped_samples_are_counted_and_placed(end_s, lost, blocks):
    kept = ~between(5, end_s)
    [finding] = check_quality(recording(BEND[kept], TIME_S[kept]))
    assert (finding.kind, finding.blocks_score) == ("dropped_samples", blocks)
    assert finding.start_s == pytest.approx(4.98)
    assert f"About {lost} sample" in finding.message


def test_a_jittery_clock_has_dropped_nothing():
    jitter = np.random.default_rng(0).uniform(0, 0.015, 1000)
    assert faults(recording(time_s=TIME_S + jitter - jitter[0])) == []


def test_a_restart_blocks_a_score_and_a_wrap_does_not():
    faulty = replace(recording(), clock_wraps_s=(3.0,), clock_restarts_s=(9.0,))
    assert faults(faulty) == [("clock_restart", None, True), ("clock_wrap", None, False)]


def test_a_brief_loss_of_every_sensor_is_one_finding():
    recording, _ = suturing(5)
    recording.values[200:203] = np.nan
    [finding] = check_quality(recording)
    assert (finding.kind, finding.blocks_score) == ("gappy", False)
    assert finding.message.startswith("12 channels have gaps that spoil no figure.")
