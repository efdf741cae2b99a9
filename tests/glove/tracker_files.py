"""A tracker's readings of five movements with rests between, and files that hold them."""

import numpy as np

RATE_HZ = 40
TIME_S = np.arange(27 * RATE_HZ) / RATE_HZ
WORKING = slice(340, 344)
"""Rows in the middle of the second movement."""


def xyz(*templates):
    return [template.format(axis) for template in templates for axis in "XYZ"]


def tracked(seed=0, time_s=TIME_S):
    """In millimetres. Each movement lasts 3 s, from 2, 7, 12, 17 and 22 s."""
    random = np.random.default_rng(seed)
    phase = np.clip((time_s % 5 - 2) / 3, 0, 1)[:, None]
    strokes = np.sin(np.pi * phase) ** 2 * np.sin(np.pi * phase * random.permutation([2, 3, 5]))
    noise = random.normal(0, 0.05, strokes.shape)
    return (random.uniform(100, 200, 3) + 60 * strokes + noise).round(3)


def write(folder, names, rows):
    path = folder / "stored"
    lines = [names, *rows] if names else rows
    path.write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    return path


def timed(*blocks, time_s=TIME_S):
    columns = [np.asarray(block, dtype=object).reshape(len(time_s), -1) for block in blocks]
    return np.hstack([time_s.astype(object)[:, None], *columns]).tolist()
