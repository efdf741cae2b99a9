"""Asking which hand each sensor is on and in what unit, and writing the answer into a device."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from surehand.errors import InputError
from surehand.glove.channels import FINGERS, LENGTH_UNITS_M, Channel, Side
from surehand.glove.io.device import Device, DeviceColumn, ReadingQuestion, SensorSetting
from surehand.glove.recording import Samples
from surehand.glove.sensors import by_sensor, hands_unknown, side_of

_USUAL_REACH_M = 0.15
"""About how far a hand ranges over a bench model."""
_ONE_HAND_CORRELATION = 0.5


def sensor_questions(
    channels: Sequence[Channel], values: Samples, *, name: str
) -> Iterator[ReadingQuestion]:
    """`values` has a column for each channel. Proposals come from it, and are never applied."""
    settings = sensor_settings(channels)
    paths = {
        sensor: values[:, [channels.index(c) for c in sorted(own, key=lambda c: c.axis or "")]]
        for sensor, own in by_sensor([c for c in channels if c.kind == "position"]).items()
    }
    if hands_unknown(channels):
        names = [setting.name for setting in settings]
        sides = _sides_by_movement(paths) if list(paths) == names else None
        sides = sides or ["left" if n < len(names) // 2 else "right" for n in range(len(names))]
        yield ReadingQuestion(
            topic="hands",
            message=f"{name} does not say which hand each of its {len(names)} sensors is on, so "
            "only time can be measured. Choose a hand for each.",
            required=False,
            sensors=tuple(
                setting.model_copy(update={"side": setting.side or side})
                for setting, side in zip(settings, sides, strict=True)
            ),
        )
    if unitless := [s for s in settings if s.name in paths and not s.unit]:
        unit = _unit_by_reach([paths[setting.name] for setting in unitless])
        yield ReadingQuestion(
            topic="unit",
            message=f"{name} does not say what unit its positions are in, so lengths are in "
            "sensor units. Choose the unit.",
            required=False,
            sensors=tuple(setting.model_copy(update={"unit": unit}) for setting in unitless),
        )


def sensor_settings(channels: Sequence[Channel]) -> list[SensorSetting]:
    """What the channels say of each sensor, in order of name."""
    return [
        SensorSetting(
            name=sensor,
            side=side_of(own[0]),
            place=own[0].place or (own[0].finger if sensor else None),
            unit=next((c.unit for c in own if c.kind == "position"), None),
        )
        for sensor, own in by_sensor([c for c in channels if c.kind != "other"]).items()
    ]


def set_sensors(device: Device, settings: Sequence[SensorSetting]) -> Device:
    """The device with each setting on its sensor's channels. What a setting leaves None stays."""
    columns = list(device.columns)
    for setting in settings:
        columns = [_set(column, setting) for column in columns]
    return device.model_copy(update={"columns": tuple(columns)})


def _set(column: DeviceColumn, setting: SensorSetting) -> DeviceColumn:
    channel = column.channel
    if not channel or channel.sensor != setting.name:
        return column
    update: dict[str, object] = {"side": setting.side or channel.side}
    if setting.place and channel.kind != "bend":
        on_finger = setting.place in FINGERS
        update["finger"] = setting.place if on_finger else None
        update["place"] = None if on_finger else setting.place
    if setting.unit and channel.kind == "position":
        update["unit"] = setting.unit
    return column.model_copy(update={"channel": channel.model_copy(update=update)})


def find_sensor(label: str, channels: Sequence[Channel]) -> str | None:
    """The sensor that a user means by its name, or by the number in its name."""
    names = [setting.name for setting in sensor_settings(channels)]
    label = label.strip().casefold()
    found = [name for name in names if (name or "unnamed").casefold() == label] or [
        name for name in names if re.findall(r"0*(\d+)", name or "") == [label]
    ]
    if len(found) != 1:
        known = ", ".join(name or "unnamed" for name in names) or "none"
        raise InputError(f"There is no sensor {label}. The sensors are: {known}.")
    return found[0]


def _sides_by_movement(paths: dict[str | None, Samples]) -> list[Side] | None:
    """Sensors on one hand move together. The first is proposed for the left, where two show."""
    if len({path.shape for path in paths.values()}) > 1:
        return None
    lag = max(1, len(next(iter(paths.values()))) // 300)
    moves = np.nan_to_num([np.diff(path[::lag], axis=0).ravel() for path in paths.values()])
    moves /= np.linalg.norm(moves, axis=1, keepdims=True) + 1e-30
    alike = moves @ moves.T
    if alike.min() > _ONE_HAND_CORRELATION:
        return ["right"] * len(paths)
    one, other = np.unravel_index(np.argmin(alike), alike.shape)
    with_one = alike[one] > alike[other]
    return ["left" if each == with_one[0] else "right" for each in with_one]


def _unit_by_reach(paths: Sequence[Samples]) -> str:
    axes = [axis[np.isfinite(axis)] for path in paths for axis in path.T]
    reach = max((np.ptp(np.percentile(axis, [2, 98])) for axis in axes if len(axis)), default=0)
    return min(
        ("mm", "cm", "m"),
        key=lambda unit: abs(math.log((reach or 1) * LENGTH_UNITS_M[unit] / _USUAL_REACH_M)),
    )
