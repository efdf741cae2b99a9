"""A recording, cut down to what a plot or a 3D replay needs."""

import numpy as np
from numpy.typing import NDArray

from surehand.glove.analysis.activity import measure_activity
from surehand.glove.analysis.orientation import wrist_orientation
from surehand.glove.channels import JOINTS, Channel, Finger, Joint
from surehand.glove.recording import Samples, Signals
from surehand.values import Value

_POSE_RATE_HZ = 25
_DEGREES_IN = {"deg": 1.0, "rad": 180 / np.pi}
_FULL_BEND_DEG: dict[Joint, float] = {"mcp": 70, "pip": 85, "dip": 55}
_OPEN_DEG = 5
_BREAK_S = 0.25
"""A plot shows no line across a longer gap."""


class SignalWindow(Value):
    time_s: list[float]
    channels: tuple[Channel, ...]
    values: list[list[float | None]]
    """One list a channel, as long as `time_s`; None where there is no reading."""
    activity: list[float | None]
    """The whole hand's speed, from 0 to 1 at its fastest in the recording."""


class JointFlexion(Value):
    finger: Finger
    joint: Joint
    degrees: list[float]
    """0 is straight. One for each time."""


class HandPoses(Value):
    time_s: list[float]
    joints: list[JointFlexion]
    wrist_xyzw: list[tuple[float, float, float, float]] | None
    """Unit quaternions in the sensor's own axes, relative to the recording's first sample."""
    calibrated: bool
    """False when sensors were scaled to a plausible range, so that only the pattern is true."""


def signal_window(recording: Signals, *, start_s: float, end_s: float, points: int) -> SignalWindow:
    """At most `points` times. Thinning keeps each stretch's lowest and highest reading."""
    rows = _rows_between(recording, start_s, end_s)
    time_s = recording.time_s[rows]
    activity = measure_activity(recording)
    speed = np.interp(time_s, activity.time_s, activity.speed / (activity.speed.max() or 1))
    table = np.column_stack([recording.values[rows], speed])

    steps = np.diff(time_s)
    breaks = np.flatnonzero(steps > max(_BREAK_S, 3 / recording.rate_hz))
    time_s = np.insert(time_s, breaks + 1, time_s[breaks] + steps[breaks] / 2)
    table = np.insert(table, breaks + 1, np.nan, axis=0)
    if len(time_s) > points:
        time_s, table = _extremes(time_s, table, max(1, points // 2))
    *values, speeds = (_listed(column) for column in table.T)
    return SignalWindow(
        time_s=time_s.round(5).tolist(), channels=recording.channels, values=values, activity=speeds
    )


def _rows_between(recording: Signals, start_s: float, end_s: float) -> NDArray[np.intp]:
    return np.flatnonzero((recording.time_s >= start_s) & (recording.time_s <= end_s))


def _extremes(time_s: Samples, table: Samples, stretches: int) -> tuple[Samples, Samples]:
    """Two rows for each stretch of time, in the order in which the signal passes through them."""
    edges = np.linspace(time_s[0], time_s[-1], stretches, endpoint=False)
    firsts = np.unique(np.searchsorted(time_s, edges))
    lasts = np.append(firsts[1:], len(time_s)) - 1
    low, high = np.fmin.reduceat(table, firsts), np.fmax.reduceat(table, firsts)
    falls = table[firsts] > table[lasts]
    pairs = np.stack([np.where(falls, high, low), np.where(falls, low, high)], axis=1)
    rows, kept = np.unique(np.column_stack([firsts, lasts]), return_index=True)
    return time_s[rows], pairs.reshape(-1, table.shape[1])[kept]


def _listed(values: Samples) -> list[float | None]:
    return [None if value != value else float(f"{value:.6g}") for value in values.tolist()]


def hand_poses(recording: Signals, *, start_s: float, end_s: float) -> HandPoses | None:
    """None if no channel names a finger. Of two hands, the one in the first column is shown.

    A sensor that spans a whole finger bends all its joints. A missing reading keeps the last one.
    """
    fingers = [
        (channel, values)
        for channel, values in zip(recording.channels, recording.values.T, strict=True)
        if channel.kind == "bend" and channel.finger and not np.isnan(values).all()
    ]
    if not fingers:
        return None
    side = fingers[0][0].side
    fingers = [(channel, values) for channel, values in fingers if channel.side == side]
    stride = int(np.ceil(recording.rate_hz / _POSE_RATE_HZ - 0.01))
    rows = _rows_between(recording, start_s, end_s)[:: max(1, stride)]

    joints: dict[tuple[Finger, Joint], Samples] = {}
    for channel, values in sorted(fingers, key=lambda pair: pair[0].joint is None):
        assert channel.finger
        for joint, degrees in _flexion(channel, _held(values)).items():
            joints.setdefault((channel.finger, joint), degrees[rows])
    wrist = wrist_orientation(recording, rows, side=side)
    return HandPoses(
        time_s=recording.time_s[rows].round(3).tolist(),
        joints=[
            JointFlexion(finger=finger, joint=joint, degrees=degrees.round(1).tolist())
            for (finger, joint), degrees in joints.items()
        ],
        wrist_xyzw=None if wrist is None else wrist.round(4).tolist(),
        calibrated=all(channel.unit in _DEGREES_IN for channel, _ in fingers),
    )


def _held(values: Samples) -> Samples:
    present = np.flatnonzero(~np.isnan(values))
    latest = np.searchsorted(present, np.arange(len(values)), side="right") - 1
    return values[present[np.maximum(latest, 0)]]


def _flexion(channel: Channel, values: Samples) -> dict[Joint, Samples]:
    joints = (channel.joint,) if channel.joint else JOINTS
    if channel.unit in _DEGREES_IN:
        degrees = values * _DEGREES_IN[channel.unit]
        most = max(_FULL_BEND_DEG[joint] for joint in joints)
        return {joint: degrees * _FULL_BEND_DEG[joint] / most for joint in joints}
    # Sensors rise or fall with bending. A hand at rest, as at the start, is nearer to open.
    low, high = np.quantile(values, [0.01, 0.99])
    noise = np.median(np.abs(np.diff(values)))
    opened = values - low if values[0] - low <= high - values[0] else high - values
    bent = np.clip(opened / (high - low + 20 * noise or 1), 0, 1)
    return {joint: _OPEN_DEG + bent * (_FULL_BEND_DEG[joint] - _OPEN_DEG) for joint in joints}
