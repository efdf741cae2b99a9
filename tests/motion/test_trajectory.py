import math

import numpy as np
import pytest

from surehand.motion.trajectory import Lengths, Trajectories
from tests.support.hand_paths import trajectory_metrics


def clock(seconds, fps=30):
    return np.arange(0, seconds, 1 / fps)


def reaches(time_s, count=10, length=2.0):
    """Minimum-jerk reaches to and fro: each takes 1 s, after a rest of 1 s."""
    x = np.zeros_like(time_s)
    for number in range(count):
        t = np.clip(time_s - 1 - 2 * number, 0, 1)
        x += (-1) ** number * length * (10 * t**3 - 15 * t**4 + 6 * t**5)
    return np.column_stack([x, np.zeros_like(x)])


def jitter(time_s, size=0.03, seed=0):
    return np.random.default_rng(seed).normal(0, size, (len(time_s), 2))


def measure(time_s, dominant, other):
    return by_key(trajectory_metrics(time_s, dominant, other))


def by_key(metrics):
    assert all((metric.value is None) == bool(metric.withheld) for metric in metrics)
    return {m.key: m.withheld if m.value is None else m.value for m in metrics}


def test_path_length_of_a_circle_is_its_circumference():
    time_s = clock(30)
    circle = 2 * np.column_stack([np.cos(time_s * math.tau / 3), np.sin(time_s * math.tau / 3)])
    found = measure(time_s, circle, 0 * circle)
    assert found["path_length"] == pytest.approx(10 * math.tau * 2, rel=0.01)
    assert found["speed"] == pytest.approx(math.tau * 2 / 3, rel=0.01)
    assert found["movements"] == 1
    assert found["non_dominant_share"] == pytest.approx(0)


@pytest.mark.parametrize("fps", [15, 25, 29.97, 60, "variable"])
def test_jittery_reaches_measure_the_same_at_any_frame_rate(fps):
    if fps == "variable":
        time_s = np.cumsum(np.random.default_rng(1).uniform(1 / 60, 1 / 15, 540))
    else:
        time_s = clock(22, fps)
    found = measure(time_s, reaches(time_s) + jitter(time_s, 0.02), jitter(time_s, 0.02, seed=1))
    assert found["path_length"] == pytest.approx(20, rel=0.05)
    assert found["movements"] == 10
    assert found["duration"] == pytest.approx(19, abs=0.4)
    assert found["idle_time"] == pytest.approx(10.5, abs=1)


def test_box_jitter_is_not_movement():
    time_s = clock(120)
    found = measure(time_s, jitter(time_s, 0.05), jitter(time_s, 0.05, seed=1))
    assert found["movements"] == 0
    assert found["path_length"] < 0.2


def test_slow_drift_is_travel_but_no_movement():
    time_s = clock(20)
    drift = np.column_stack([0.1 * time_s, 0 * time_s])
    found = measure(time_s, drift, 0 * drift)
    assert (found["path_length"], found["movements"]) == (pytest.approx(2, rel=0.02), 0)


def test_a_short_gap_is_bridged_and_a_long_one_is_not():
    time_s = clock(22)
    hand = reaches(time_s)
    hand[(time_s > 1.4) & (time_s < 1.6)] = np.nan
    hand[(time_s > 4.5) & (time_s < 6.5)] = np.nan
    assert measure(time_s, hand, 0 * reaches(time_s))["path_length"] == pytest.approx(18, rel=0.02)


def test_metrics_of_a_hand_that_is_seldom_seen_are_withheld():
    time_s = clock(22)
    other = reaches(time_s)
    other[time_s > 6] = np.nan
    found = measure(time_s, reaches(time_s), other)
    assert "non-dominant hand was in view for 26%" in found["path_length"]
    assert found["dominant_path_length"] == pytest.approx(20, rel=0.02)


@pytest.mark.parametrize("frames", [0, 1, 2, 100])
def test_no_hands_give_reasons_and_no_numbers(frames):
    unseen = np.full((frames, 2), np.nan)
    found = measure(np.arange(frames) / 30, unseen, unseen)
    assert all("in view for 0%" in reason for reason in found.values())


def test_hands_that_move_as_one_share_the_work():
    time_s = clock(22)
    found = measure(time_s, reaches(time_s, length=3), reaches(time_s, length=1))
    assert found["non_dominant_share"] == pytest.approx(25, abs=0.5)
    assert found["coordination"] == pytest.approx(1, abs=0.01)


def test_smoothness_is_withheld_at_five_frames_a_second():
    time_s = clock(22, fps=5)
    assert "10 frames a second" in measure(time_s, reaches(time_s), reaches(time_s))["smoothness"]


def test_millimetres_count_the_same_movements():
    time_s = clock(22)
    hand = reaches(time_s) + jitter(time_s)
    paths = Trajectories(time_s, hand, hand)
    found = by_key(paths.metrics(paths.task(), Lengths("mm", (100, 80))))
    assert found["movements"] == 20
    assert found["path_length"] == pytest.approx(3600, rel=0.05)
