"""A simulated skills lab that wears the paper's glove. It exercises code, and proves no accuracy.

A repetition is a chain of minimum-jerk strokes through the key poses of one fixed task. Skill sets
the tempo, the aim, and the number of corrections and hesitations. Posture, style and the glove's
fit differ between people regardless of skill, as they do in a real lab.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from surehand.glove.channels import PAPER_CHANNELS
from surehand.glove.recording import Samples, Signals
from surehand.motion.attempts import Span

RATE_HZ = 50
REPETITIONS = 10

# A pose is 14 finger joints and 3 wrist angles in degrees, then the wrist's place in metres.
_FINGERS, _WRIST, _PLACE = slice(0, 14), slice(14, 17), slice(17, 20)
_RANGE = np.repeat([50.0, 40.0, 0.08], [14, 3, 3])
_NOISE = np.repeat([0.25, 0.006, 0.6], [14, 3, 3])
_JOINTS_OF_FINGER = [2, 3, 3, 3, 3]
_JOINT_FLEXION = np.array([0.8, 0.9, *[0.9, 1.2, 0.7] * 4])
_KEY_POSES = np.array(
    [  # thumb, index, middle, ring, little; roll, pitch, yaw; x, y, z
        [0.2, 0.3, 0.4, 0.5, 0.5, 0.1, 0.5, 0.3, 0.9, 0.2, 0.5],  # reach
        [1.0, 0.9, 1.0, 1.1, 0.9, 0.3, 0.2, 0.4, 1.0, 0.3, 0.2],  # grasp the needle
        [0.9, 0.6, 0.8, 1.0, 1.1, -0.9, 0.4, 0.1, 1.4, -0.2, 0.4],  # aim
        [1.1, 1.0, 1.1, 0.8, 0.7, 1.0, 0.1, -0.2, 1.4, 0.3, 0.1],  # drive
        [0.3, 0.4, 0.6, 0.4, 0.6, 0.2, 0.5, -0.5, 1.2, 0.7, 0.4],  # release
        [1.0, 0.8, 0.9, 1.1, 1.0, -0.4, 0.2, -0.3, 1.3, 0.6, 0.1],  # grasp again
        [0.8, 1.1, 0.6, 0.7, 0.5, 0.6, 0.9, 0.5, 0.4, -0.6, 1.3],  # pull through
    ]
)
_TASK = _RANGE * np.hstack(
    [np.repeat(_KEY_POSES[:, :5], _JOINTS_OF_FINGER, axis=1) * _JOINT_FLEXION, _KEY_POSES[:, 5:]]
)
_STROKE_S = np.array([0.7, 0.55, 0.7, 0.95, 0.55, 0.6, 0.9])


@dataclass(frozen=True)
class SimulatedSession:
    subject: str
    level: Literal["novice", "expert"]
    left_handed: bool
    number: int
    """Counts a subject's sessions from 1."""
    rating: float
    """A rater's total on seven five-point items: 7 to 35."""
    recording: Signals
    repetitions: tuple[Span, ...]
    """The truth, which the recording itself does not state."""


@dataclass(frozen=True)
class _Person:
    """Everything about a subject that is not skill."""

    left_handed: bool
    tempo: float
    posture: Samples
    key_poses: Samples
    sensor_gain: Samples
    sensor_offset: Samples


def simulate_lab(*, subjects: int, sessions: int, seed: int) -> Iterator[SimulatedSession]:
    """Novices and experts in turn, each with all their sessions. A seed always gives one lab."""
    for index in range(subjects):
        random = np.random.default_rng([seed, index])
        level: Literal["novice", "expert"] = "expert" if index % 2 else "novice"
        # One in nine, and an odd stride so that both levels have left-handers.
        person = _draw_person(random, left_handed=index % 9 == 4)
        first_skill = random.normal(0.72 if level == "expert" else 0.22, 0.14)
        learning_rate = random.uniform(0.02, 0.12)
        for number in range(1, sessions + 1):
            learnt = 1 - (1 - first_skill) * np.exp(-learning_rate * (number - 1))
            skill = float(np.clip(learnt + random.normal(0, 0.04), 0, 1))
            recording, repetitions = _perform(random, person, skill)
            yield SimulatedSession(
                subject=f"S{index + 1:02}",
                level=level,
                left_handed=person.left_handed,
                number=number,
                rating=float(np.clip(round(9 + 24 * skill + random.normal(0, 2)), 7, 35)),
                recording=recording,
                repetitions=repetitions,
            )


def write_csv(recording: Signals, path: Path) -> None:
    np.savetxt(
        path,
        np.column_stack([recording.time_s, recording.values]),
        fmt="%.3f",
        delimiter=",",
        header=",".join(["time_s", *(channel.name for channel in recording.channels)]),
        comments="",
    )


def _draw_person(random: np.random.Generator, *, left_handed: bool) -> _Person:
    return _Person(
        left_handed=left_handed,
        tempo=random.lognormal(0, 0.16),
        posture=_RANGE * random.normal(0, 0.15, 20),
        key_poses=_TASK * random.lognormal(0, 0.1) + _RANGE * random.normal(0, 0.07, _TASK.shape),
        sensor_gain=random.lognormal(0, 0.15, 14),
        sensor_offset=random.normal(20, 6, 14),
    )


def _perform(
    random: np.random.Generator, person: _Person, skill: float
) -> tuple[Signals, tuple[Span, ...]]:
    times_s, poses = [0.0, 2.0], [np.zeros(20)] * 2
    repetitions = []
    for _ in range(REPETITIONS):
        start_s = times_s[-1]
        for duration_s, pose in _strokes(random, person, skill):
            times_s.append(times_s[-1] + duration_s)
            poses.append(pose)
        repetitions.append((start_s, times_s[-1]))
        times_s.append(times_s[-1] + random.uniform(2.2, 3.2))
        poses.append(poses[-1])

    time_s = np.arange(0, times_s[-1], 1 / RATE_HZ)
    elapsed, stroke = np.modf(np.interp(time_s, times_s, np.arange(len(times_s))))
    covered = elapsed**3 * (10 - 15 * elapsed + 6 * elapsed**2)
    begins, steps = np.array(poses), np.diff(poses, axis=0, append=[poses[-1]])
    path = begins[stroke.astype(int)] + covered[:, None] * steps[stroke.astype(int)]
    values = _sense(random, person, path + person.posture)
    return Signals(time_s, values, PAPER_CHANNELS, RATE_HZ), tuple(repetitions)


def _strokes(
    random: np.random.Generator, person: _Person, skill: float
) -> Iterator[tuple[float, Samples]]:
    """One repetition from rest to rest: how long each stroke takes, and the pose it ends in."""
    lack = 1 - skill
    tempo = person.tempo * (0.85 + 0.35 * lack) * random.lognormal(0, 0.03 + 0.06 * lack)
    for key_pose, duration_s in zip(person.key_poses, _STROKE_S, strict=True):
        pose = key_pose + _RANGE * random.normal(0, 0.03 + 0.08 * lack, 20)
        yield duration_s * tempo * random.lognormal(0, 0.08), pose
        for _ in range(random.poisson(0.05 + 0.6 * lack)):
            pose = key_pose + _RANGE * random.normal(0, 0.16, 20)
            yield random.uniform(0.3, 0.5), pose
        if random.random() < 0.02 + 0.16 * lack:
            yield random.uniform(0.3, 0.9), pose
    yield 0.8 * tempo, _RANGE * random.normal(0, 0.01, 20)


def _sense(random: np.random.Generator, person: _Person, path: Samples) -> Samples:
    """Bends in degrees, acceleration in g and turning in degrees a second, for small tilts.

    The sensor's x axis runs along the fingers, y across the hand, and z out of its back.
    """
    wrist, place = path[:, _WRIST], path[:, _PLACE]
    if person.left_handed:
        wrist, place = wrist * [-1, 1, -1], place * [1, -1, 1]
    # The glove never sits quite as it did the last time.
    gain = person.sensor_gain * random.lognormal(0, 0.03, 14)
    bends = gain * path[:, _FINGERS] + person.sensor_offset + random.normal(0, 1.5, 14)
    roll, pitch, _ = np.radians(wrist).T
    gravity = np.column_stack(
        [-np.sin(pitch), np.sin(roll) * np.cos(pitch), np.cos(roll) * np.cos(pitch)]
    )
    acceleration = np.gradient(np.gradient(place, axis=0), axis=0) * RATE_HZ**2 / 9.81
    turning = np.gradient(wrist, axis=0) * RATE_HZ
    values: Samples = np.hstack([bends, gravity + acceleration, turning])
    values += _NOISE * random.standard_normal(values.shape)
    return values
