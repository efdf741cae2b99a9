"""How the wrist is turned, for display: from the device's own estimate, or else from gravity."""

import numpy as np
from numpy.typing import NDArray

from surehand.glove.channels import AXES, Channel, Side
from surehand.glove.recording import Samples, Signals

_GRAVITY_WINDOW_S = 0.4


def wrist_orientation(
    recording: Signals, rows: NDArray[np.intp], *, side: Side | None
) -> Samples | None:
    """One x, y, z, w quaternion for each of `rows`, relative to the first sample.

    An accelerometer gives tilt only, and a gyroscope alone drifts, so it is not used.
    """
    time_s = recording.time_s
    columns = [
        (channel, np.interp(time_s, time_s[present], values[present]))
        for channel, values in zip(recording.channels, recording.values.T, strict=True)
        if channel.side in (side, None) and (present := ~np.isnan(values)).any()
    ]
    for estimate in (_from_quaternion, _from_angles, _from_gravity):
        if (turns := estimate(columns, recording.rate_hz)) is not None:
            relative = _multiply(turns[:1] * [-1, -1, -1, 1], turns[rows])
            lengths = np.linalg.norm(relative, axis=1, keepdims=True)
            return np.where(lengths > 1e-9, relative / np.maximum(lengths, 1e-9), [0, 0, 0, 1])
    return None


_Columns = list[tuple[Channel, Samples]]


def _vector(columns: _Columns) -> Samples | None:
    by_axis = {channel.axis: values for channel, values in reversed(columns)}
    return np.column_stack([by_axis[a] for a in AXES]) if set(AXES) <= set(by_axis) else None


def _from_quaternion(columns: _Columns, rate_hz: float) -> Samples | None:
    parts = [(channel, values) for channel, values in columns if channel.unit == "quaternion"][:4]
    if len(parts) < 4:
        return None
    # The scalar is the part with no axis; parts that are only numbered have it first.
    scalar = next((values for channel, values in parts if not channel.axis), None)
    vector = _vector(parts)
    if scalar is None:
        return None
    others = [values for _, values in parts[1:]] if vector is None else list(vector.T)
    return np.column_stack([*others, scalar])


def _from_angles(columns: _Columns, rate_hz: float) -> Samples | None:
    parts = [pair for pair in columns if pair[0].kind == "orientation"]
    angles = _vector(parts)
    if angles is None or parts[0][0].unit == "quaternion":
        return None
    in_degrees = parts[0][0].unit == "deg" or np.abs(angles).max() > 2 * np.pi
    return _roll_pitch_yaw(np.radians(angles) if in_degrees else angles)


def _from_gravity(columns: _Columns, rate_hz: float) -> Samples | None:
    force = _vector([pair for pair in columns if pair[0].kind == "accelerometer"])
    if force is None:
        return None
    strength = np.linalg.norm(force, axis=1)
    if np.std(strength) >= 0.4 * np.mean(strength):  # the device has already removed gravity
        return None
    window = np.ones(min(len(force), max(1, round(_GRAVITY_WINDOW_S * rate_hz))))
    x, y, z = (np.convolve(axis, window, mode="same") for axis in force.T)
    tilt = [np.arctan2(y, z), np.arctan2(-x, np.hypot(y, z)), np.zeros(len(x))]
    return _roll_pitch_yaw(np.column_stack(tilt))


def _roll_pitch_yaw(radians: Samples) -> Samples:
    roll, pitch, yaw = (
        np.column_stack([np.outer(np.sin(angle / 2), axis), np.cos(angle / 2)])
        for angle, axis in zip(radians.T, np.eye(3), strict=True)
    )
    return _multiply(yaw, _multiply(pitch, roll))


def _multiply(a: Samples, b: Samples) -> Samples:
    vector = a[:, 3:] * b[:, :3] + b[:, 3:] * a[:, :3] + np.cross(a[:, :3], b[:, :3])
    return np.column_stack([vector, a[:, 3] * b[:, 3] - np.sum(a[:, :3] * b[:, :3], axis=1)])
