"""A simulated tracker on the hands of someone who places stitches in one go, without resting."""

import numpy as np

from surehand.glove.channels import Channel
from surehand.glove.recording import Signals

RATE_HZ = 30
WORK_STARTS_S = 6
CHANNELS = tuple(
    Channel(
        name=f"{side}_{part}_position_{axis} (mm)",
        kind="position",
        unit="mm",
        axis=axis,
        side=side,
        finger="index" if part == "index" else None,
    )
    for side in ("left", "right")
    for part in ("wrist", "index")
    for axis in "xyz"
)
_TABLE = np.tile([300.0, 150, -80], 4)


def suturing(stitch_s=20, *, stitches=3, seed=0, rest_s=0):
    """The recording, and each stitch's span. The hands lie on the table, fetch the tools, and begin
    each stitch by holding almost still over the wound. With `rest_s` they go back between stitches.
    """
    random = np.random.default_rng(seed)
    times_s, poses, spans = [0, 4, WORK_STARTS_S], [_TABLE, _TABLE, np.zeros(12)], []

    def move(seconds, pose):
        times_s.append(times_s[-1] + seconds)
        poses.append(pose)

    for number in range(stitches):
        if number and rest_s:
            move(1.5, _TABLE), move(rest_s, _TABLE), move(1.5, np.zeros(12))
        start_s = times_s[-1]
        move(0.1 * stitch_s, random.normal(0, 2, 12))
        move(0.05 * stitch_s, random.normal(0, 15, 12))
        move(0.1 * stitch_s, poses[-1] + random.normal(0, 2, 12))
        reaches = max(1, round(0.7 * stitch_s))
        for _ in range(reaches):
            move(0.65 * stitch_s / reaches, np.tile(random.normal(0, 60, (2, 3)), 2).ravel())
        move(0.05 * stitch_s, np.zeros(12)), move(0.05 * stitch_s, np.zeros(12))
        spans.append((start_s, times_s[-1]))
    move(2, _TABLE), move(3, _TABLE)

    time_s = np.arange(0, times_s[-1], 1 / RATE_HZ)
    elapsed, stroke = np.modf(np.interp(time_s, times_s, np.arange(len(times_s))))
    covered = (elapsed**3 * (10 - 15 * elapsed + 6 * elapsed**2))[:, None]
    begins, stroke = np.array([*poses, poses[-1]]), stroke.astype(int)
    values = begins[stroke] + covered * (begins[stroke + 1] - begins[stroke])
    values += random.normal(0, 0.05, values.shape)
    return Signals(time_s, values, CHANNELS, RATE_HZ), spans
