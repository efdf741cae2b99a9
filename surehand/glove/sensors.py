"""The physical sensors that a device's channels belong to, and what is not known of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from surehand.glove import column_names
from surehand.glove.channels import AXES, Axis, Channel, ChannelKind, Side
from surehand.glove.name_tokens import in_natural_order, words

Sensors = dict[str | None, list[Channel]]

_BEST_EVIDENCE: tuple[tuple[ChannelKind, ...], ...] = (
    ("position",),
    ("velocity",),
    ("bend", "gyroscope"),
    ("orientation",),
    ("accelerometer", "gripper", "other"),
)
_WITH_A_FIGURE: tuple[ChannelKind, ...] = ("gyroscope", "bend", "gripper")


def best_evidence(kinds: Collection[ChannelKind]) -> list[ChannelKind]:
    """Those of a hand's kinds of sensor that best show its movement."""
    found = ([kind for kind in best if kind in kinds] for best in _BEST_EVIDENCE)
    return next(filter(None, found), [])


def measured_kinds(kinds: Collection[ChannelKind]) -> set[ChannelKind]:
    """Those of a hand's kinds of sensor that its figures come from."""
    return {*best_evidence(kinds), *(kind for kind in _WITH_A_FIGURE if kind in kinds)}


def by_sensor(channels: Sequence[Channel]) -> Sensors:
    """In order of name. None holds the channels that name no sensor."""
    sensors: Sensors = defaultdict(list)
    for channel in sorted(channels, key=lambda c: in_natural_order(c.sensor or "")):
        sensors[channel.sensor].append(channel)
    return dict(sensors)


def vectors_of(channels: Sequence[Channel]) -> list[list[int]]:
    """The columns that form each reading, such as one sensor's x, y and z, or a hand's bends."""
    sensors: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for column, channel in enumerate(channels):
        unit = channel.unit if channel.kind == "orientation" else None
        sensors[channel.kind, channel.side, (channel.sensor or "").casefold(), unit].append(column)
    vectors: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for sensor, columns in sensors.items():
        axes = [channels[column].axis for column in columns]
        # A device may give a sensor twice, raw and filtered, or not name its sensors at all.
        repeats = any(axes.count(axis) > 1 for axis in AXES)
        seen: Counter[tuple[str, Axis | None]] = Counter()
        for column, axis in zip(columns, axes, strict=True):
            name = channels[column].name
            stem = (
                column_names.without_axis(name) if repeats and column_names.axis_named(name) else ""
            )
            vectors[sensor, stem, seen[stem, axis]].append(column)
            seen[stem, axis] += axis is not None
    return list(vectors.values())


def is_robot(channels: Sequence[Channel]) -> bool:
    """A robot's encoders lose nothing, and its controls do jump, when they are clutched."""
    return {"position", "velocity", "gripper"} <= {channel.kind for channel in channels}


def side_of(channel: Channel) -> Side | None:
    return channel.side or column_names.side_named(channel.sensor or "")


def hands_unknown(channels: Sequence[Channel]) -> bool:
    """Whether a figure could come from several sensors, which may be on one hand or on two.

    A wrist and an index finger are taken for one hand; two wrists, or two numbers, are not.
    """
    for kind in measured_kinds({channel.kind for channel in channels}) - {"other"}:
        sensors = [c[0] for c in by_sensor([c for c in channels if c.kind == kind]).values()]
        sides = {side_of(sensor) for sensor in sensors}
        if len(sensors) < 2 or None not in sides or sides >= {"left", "right"}:
            continue
        spots = [
            (each.place, each.finger, re.sub(r"\b(\d+|\w|left|right)\b| ", "", words(name)))
            for each in sensors
            if (name := each.sensor or "") == "" or each.place or each.finger
        ]
        if len(set(spots)) < len(sensors):
            return True
    return False
