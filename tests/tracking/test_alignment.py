from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st

from surehand.glove.simulation import simulate_lab
from surehand.tracking.alignment import Speeds, find_offset, glove_speeds, hand_speeds
from surehand.tracking.tracks import Tracks


def wandering(seed, seconds=200):
    """A hand's place at any time: strokes of uneven length between pauses of uneven length."""
    rng = np.random.default_rng(seed)
    knots_s = np.cumsum(rng.uniform(0.3, 1.2, seconds * 2)) - 1
    places = rng.uniform(100, 400, (seconds, 2)).repeat(2, axis=0)
    return lambda at_s: np.column_stack([np.interp(at_s, knots_s, axis) for axis in places.T])


def film(hands, *, start_s=0.0, seconds=60, fps=30, speed_factor=1, zoom=1, seed=0):
    """What a camera tracks: an uneven frame rate, boxes that jitter, and some frames missed."""
    rng = np.random.default_rng(seed)
    time_s = np.cumsum(rng.uniform(0.7, 1.3, round(seconds * fps))) / fps
    time_s -= time_s[0]
    centres = np.stack([hand(start_s + time_s * speed_factor) for hand in hands], axis=1)
    xyxy = np.concatenate([centres - 40, centres + 40], axis=2)
    xyxy = (xyxy + rng.normal(0, 2, xyxy.shape)) * zoom
    confidence = np.where(rng.random((len(time_s), 2)) < 0.1, np.nan, 0.9)
    xyxy[np.isnan(confidence)] = np.nan
    tracks = Tracks(640, 480, time_s, xyxy.astype(np.float32), confidence.astype(np.float32))
    return hand_speeds(tracks, speed_factor=speed_factor)


HANDS = wandering(1), wandering(2)


@given(offset_s=st.floats(-35, 35), fps=st.sampled_from([12, 25, 60]))
def test_a_second_camera_is_placed_to_within_a_frame(offset_s, fps):
    first = film(HANDS, start_s=40)
    second = film(HANDS[::-1], start_s=40 + offset_s, fps=fps, zoom=0.5, seed=1)
    assert find_offset(first, second[0]).offset_s == pytest.approx(offset_s, abs=1 / 30)


def test_slow_motion_is_placed_in_real_seconds():
    slow = film(HANDS, start_s=12.5, seconds=120, speed_factor=0.25)
    assert find_offset(film(HANDS), slow[0]).offset_s == pytest.approx(12.5, abs=1 / 30)


def test_what_follows_one_hand_only_is_placed():
    non_dominant = film(HANDS, start_s=7.25, seconds=30, seed=1)[2]
    assert find_offset(film(HANDS), non_dominant).offset_s == pytest.approx(7.25, abs=1 / 30)


@given(seed=st.integers(3, 10**6), seconds=st.integers(12, 150))
def test_unrelated_movement_has_no_offset(seed, seconds):
    strangers = film((wandering(seed), wandering(seed + 1)), seconds=seconds)
    match = find_offset(film(HANDS), strangers[0])
    assert match.offset_s is None
    assert "does not match" in match.reason or "at least 10 s" in match.reason


def test_attempts_at_the_same_task_are_not_taken_for_one_attempt():
    attempts = [
        glove_speeds(each.recording) for each in simulate_lab(subjects=2, sessions=3, seed=3)
    ]
    assert {find_offset([a], b).offset_s for a, b in combinations(attempts, 2)} == {None}


def test_a_gloves_fingers_are_placed_against_its_wrist():
    recording = next(simulate_lab(subjects=1, sessions=1, seed=3)).recording

    def part(rows, sensors):
        time_s, values = recording.time_s[rows], recording.values[rows, sensors]
        channels = recording.channels[sensors]
        return glove_speeds(
            replace(recording, time_s=time_s - time_s[0], values=values, channels=channels)
        )

    wrist, fingers = part(slice(None), slice(14, 17)), part(slice(333, None), slice(0, 14))
    assert find_offset([wrist], fingers).offset_s == pytest.approx(333 / 50, abs=0.02)


def test_a_movement_that_repeats_exactly_is_ambiguous():
    looping = [lambda at_s, hand=hand: hand(at_s % 7) for hand in HANDS]
    match = find_offset(film(looping), film(looping, start_s=3, seed=1)[0])
    assert match.offset_s is None
    assert "repeats" in match.reason


@pytest.mark.parametrize(
    ("time_s", "speed", "cause"),
    [
        (np.arange(200) / 25, np.arange(200) % 9, "at least 10 s"),
        (np.arange(2000) / 25, np.zeros(2000), "at least 10 s"),
        (np.arange(2000) / 25, np.full(2000, np.nan), "at least 10 s"),
        (np.zeros(1), np.zeros(1), "at least 10 s"),
        (np.array([0, 1e9]), np.ones(2), "more than 4 hours"),
    ],
    ids=["short", "still", "unseen", "one sample", "a clock that leaps"],
)
def test_what_cannot_be_compared_gets_a_reason(time_s, speed, cause):
    for match in (
        find_offset(film(HANDS), Speeds(time_s, speed)),
        find_offset([Speeds(time_s, speed)], film(HANDS)[0]),
    ):
        assert match.offset_s is None
        assert cause in match.reason
