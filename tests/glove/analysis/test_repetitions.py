from dataclasses import replace

import numpy as np
import pytest

from surehand.glove.analysis.repetitions import find_repetitions
from surehand.glove.channels import Channel
from surehand.glove.recording import Signals
from surehand.glove.simulation import simulate_lab


def flexions(rests_s, *, hold_s=0.0, rate_hz=50, drift=0.0, noise=0.01):
    """A second to bend, a hold, and a second to open, between each two rests."""
    knots, spans = [0, rests_s[0]], []
    for rest_s in rests_s[1:]:
        spans.append((knots[-1], knots[-1] + 2 + hold_s))
        knots += (knots[-1] + np.cumsum([1, hold_s, 1, rest_s])).tolist()
    time_s = np.arange(0, knots[-1], 1 / rate_hz)
    bent = np.interp(time_s, knots, [0, 0, *[1, 1, 0, 0] * len(spans)])
    values = np.outer(bent**2 * (3 - 2 * bent), [1, -0.6, 0.8, 0])
    values += drift * time_s[:, None] / time_s[-1]
    values += np.random.default_rng(0).normal(0, noise, values.shape)
    channels = tuple(Channel(name=name, kind="bend") for name in "abcd")
    return Signals(time_s, values, channels, rate_hz), spans


@pytest.mark.parametrize(
    ("rests_s", "options"),
    [
        ([2] * 6, {}),
        ([2, 0.6, 30, 1, 9, 2], {}),
        ([1] * 6, {"hold_s": 5}),
        ([2] * 6, {"hold_s": 2, "drift": 1.5}),
        ([2] * 6, {"rate_hz": 10}),
        ([2] * 6, {"rate_hz": 1000}),
        ([2] * 6, {"noise": 0}),
        ([1, 0, 0, 0, 0, 1], {}),
        ([0, 2, 2, 0], {"hold_s": 1}),
        ([2, 2], {"hold_s": 3}),
        ([0, 0], {}),
    ],
    ids=[
        *("plain", "uneven rests", "holds longer than rests", "drift", "slow", "fast", "noiseless"),
        *("no rests", "trimmed ends", "one with a hold", "one and nothing else"),
    ],
)
def test_each_flexion_is_one_repetition(rests_s, options):
    recording, spans = flexions(rests_s, **options)
    np.testing.assert_allclose(find_repetitions(recording), spans, atol=0.25)


def test_a_recording_that_ends_in_a_hold_is_not_turned_inside_out():
    whole, spans = flexions([3] * 6, hold_s=2)
    rows = whole.time_s < spans[-1][0] + 2.5
    found = find_repetitions(replace(whole, time_s=whole.time_s[rows], values=whole.values[rows]))
    np.testing.assert_allclose(found[:4], spans[:4], atol=0.25)


@pytest.mark.parametrize("noise", [0, 1])
def test_a_hand_that_never_moves_has_no_repetitions(noise):
    recording, _ = flexions([2, 2])
    values = np.random.default_rng(0).normal(500, noise, recording.values.shape).round()
    assert find_repetitions(replace(recording, values=values)) == ()


def test_marks_are_taken_as_they_are():
    recording, _ = flexions([2] * 4)
    assert find_repetitions(replace(recording, marked_repetitions=((1, 9),))) == ((1, 9),)


def test_offsets_gains_spikes_and_holes_change_nothing():
    recording, _ = flexions([2] * 6, hold_s=1)
    values = recording.values * [1000, -0.01, 3, 50] + [5, 900, -40, 0]
    values[30, 0], values[300:305, 1] = 1e6, np.nan
    found = find_repetitions(replace(recording, values=values))
    np.testing.assert_allclose(found, find_repetitions(recording), atol=0.05)


@pytest.mark.parametrize("columns", [slice(20), slice(14, 20)], ids=["whole glove", "wrist only"])
def test_simulated_suturing_is_not_split_at_hesitations(columns):
    for session in simulate_lab(subjects=4, sessions=1, seed=5):
        whole = session.recording
        part = replace(whole, values=whole.values[:, columns], channels=whole.channels[columns])
        np.testing.assert_allclose(find_repetitions(part), session.repetitions, atol=0.5)
