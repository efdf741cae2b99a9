"""Simulated stitching whose steps are known. It shows that code runs, and nothing of accuracy."""

from dataclasses import replace

import numpy as np

from surehand.glove import Channel, Signals
from surehand.steps import TimedStep

RATE_HZ = 20
STITCH = [
    (None, 3),
    ("pass", 4),
    ("tie", 2),
    ("lay", 2),
    ("tie", 2),
    ("lay", 2),
    (None, 1),
    ("cut", 2),
]
# Which hand circles in each step, how fast in Hz, and how wide in mm.
_MOVES = {
    "pass": ([1], 0.3, 30),
    "tie": ([1], 1.5, 25),
    "lay": ([0, 1], 0.5, 60),
    "cut": ([0], 1.5, 25),
}
CHANNELS = tuple(
    Channel(
        name=f"{side}_{part}_position_{axis} (mm)",
        kind="position",
        unit="mm",
        side=side,
        axis=axis,
        sensor=f"{side}_{part}",
        **where,
    )
    for side in ("left", "right")
    for part, where in (("wrist", {"place": "wrist"}), ("index", {"finger": "index"}))
    for axis in "xyz"
)


def stitching(seed, *, stitches=2, slow=1.0):
    """A recording with z up and the right hand at negative y, and its steps."""
    random = np.random.default_rng(seed)
    steps, moves, at_s = [], [], 0
    for name, seconds in [*STITCH * stitches, (None, 2)]:
        samples = round(seconds * slow * random.uniform(0.8, 1.2) * RATE_HZ)
        move = np.zeros((samples, 2, 3))
        if name:
            hands, turns_hz, width = _MOVES[name]
            angle = 2 * np.pi * turns_hz * np.arange(samples) / RATE_HZ
            fade = np.sin(np.linspace(0, np.pi, samples))[:, None] ** 0.3
            move[:, hands] = (
                width * fade * np.column_stack([np.sin(angle), np.cos(angle), np.sin(angle)])
            )[:, None]
            steps.append(TimedStep(step=name, start_s=at_s, end_s=at_s + samples / RATE_HZ))
        moves.append(move)
        at_s += samples / RATE_HZ
    rest = np.array([[[0, 150, 50], [80, 120, 20]], [[0, -150, 50], [80, -120, 20]]])
    points = rest + np.concatenate(moves)[:, :, None]
    values = (points + random.normal(0, 0.2, points.shape)).reshape(len(points), -1)
    return Signals(np.arange(len(values)) / RATE_HZ, values, CHANNELS, RATE_HZ), steps


def by_a_left_hander(recording):
    mirrored = recording.values.reshape(-1, 2, 2, 3)[:, ::-1] * [1, -1, 1]
    return replace(recording, values=mirrored.reshape(recording.values.shape))
