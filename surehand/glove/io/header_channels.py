"""What each column measures, where its name tells only together with the others' names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from surehand.glove import column_names
from surehand.glove.channels import LENGTH_UNITS_M, Axis, Channel, Side
from surehand.glove.io.table import Table
from surehand.glove.name_tokens import BRACKETED, find_words, words
from surehand.glove.recording import Samples

_MATRIX_CELL = re.compile(r"\b(m|r|mat) [0-3] ?[0-3]\b")
_ANGLES: dict[str, Axis] = {
    "a": "z",
    "az": "z",
    "e": "y",
    "el": "y",
    "r": "x",
    "ro": "x",
    "roll": "x",
}
_GRAVITY = (1, 9.81)


def header_channels(table: Table) -> list[Channel | None]:
    """One for each column: None where the header says nothing that is known."""
    if table.sensors:
        return _of_parted_rows(table)
    names = table.names
    channels = [column_names.channel_named(name) for name in names]
    cells = [index for index, name in enumerate(names) if _MATRIX_CELL.search(words(name))]
    for index in cells if len(cells) % 9 == 0 else ():
        channels[index] = column_names.channel_of_kind(names[index], "orientation")
    for index, channel in _abbreviated_angles(names):
        channels[index] = channel
    for columns in _bare_vectors(names, channels):
        if _is_position(columns, table, channels):
            for index in columns:
                channels[index] = column_names.channel_of_kind(names[index], "position")
    return _without_false_sensors(channels)


def _of_parted_rows(table: Table) -> list[Channel | None]:
    """Each sensor's columns mean what they did in the file, unless its name is a quantity."""
    channels: list[Channel | None] = [None] * len(table.names)
    for sensor in filter(None, set(table.sensors)):
        columns = [index for index, each in enumerate(table.sensors) if each == sensor]
        is_quantity = column_names.kind_named(sensor) is not None
        names = [table.names[i] if is_quantity else table.own_name(i) for i in columns]
        own = replace(table, names=names, values=table.values[:, columns], sensors=())
        for index, channel in zip(columns, header_channels(own), strict=True):
            if channel and not is_quantity:
                name = table.names[index]
                on = column_names.channel_of_kind(sensor, "other").finger or channel.finger
                place = None if on else column_names.place_named(sensor) or channel.place
                whole = f"{sensor} {channel.sensor or ''}".strip()
                update = {"name": name, "sensor": whole, "finger": on, "place": place}
                channel = channel.model_copy(update=update)
            channels[index] = channel
    return channels


def header_sides(names: Sequence[str]) -> list[Side | None]:
    """Sides count only in a file that names both."""
    sides = [column_names.side_named(name) for name in names]
    if set(sides) >= {"left", "right"}:
        return sides
    # A lone L or R is a side only where the two hands have a column in common.
    spelt = [words(name) for name in names]
    twins = any(re.sub(r"\bl\b", "r", each) in set(spelt) - {each} for each in spelt)
    letters: dict[str, Side] = {"l": "left", "r": "right"} if twins else {}
    return [next(filter(None, map(letters.get, each.split())), None) for each in spelt]


def _abbreviated_angles(names: Sequence[str]) -> Iterator[tuple[int, Channel]]:
    """Azimuth, elevation and roll as magnetic trackers shorten them, where all three are there."""
    found: dict[str, dict[Axis, tuple[int, str]]] = defaultdict(dict)
    for index, name in enumerate(names):
        for word in find_words(name):
            if axis := _ANGLES.get(word.text):
                rest = name[: word.start] + " " + name[word.end :]
                found[words(rest)][axis] = index, rest
    for angles in found.values():
        for axis, (index, rest) in angles.items() if len(angles) == 3 else ():
            channel = column_names.channel_of_kind(rest, "orientation")
            yield index, channel.model_copy(update={"name": names[index], "axis": axis})


def _bare_vectors(names: Sequence[str], channels: Sequence[Channel | None]) -> list[list[int]]:
    """Columns such as `Sensor 1 X` and `Sensor 1 Y`, which name axes and no quantity."""
    vectors = defaultdict(list)
    for index, (name, channel) in enumerate(zip(names, channels, strict=True)):
        unknown = channel is None or (channel.kind == "other" and not column_names.kind_named(name))
        if unknown and column_names.axis_named(name):
            vectors[column_names.without_axis(name)].append(index)
    return [columns for columns in vectors.values() if len(columns) in (2, 3)]


def _is_position(columns: list[int], table: Table, channels: Sequence[Channel | None]) -> bool:
    name = table.names[columns[0]]
    if unit := column_names.unit_in(name):
        return unit in LENGTH_UNITS_M
    is_torque = "t" in column_names.without_axis(name).split() and any(
        "fx" in words(other).split() for other in table.names
    )
    is_other = is_torque or column_names.names_other_vector(column_names.without_axis(name))
    if is_other or BRACKETED.search(column_names.without_labels(name)):
        return False
    sensor = (column_names.sensor_named(name) or "").casefold()
    kinds = {c.kind for c in channels if c and (c.sensor or "").casefold() == sensor}
    if "orientation" in kinds and not kinds & {"gyroscope", "position"}:
        return True
    # Among an inertial sensor's columns, an unknown vector is more likely another of its outputs.
    is_inertial = any(c and c.kind in ("accelerometer", "gyroscope") for c in channels)
    may_be_tracked = column_names.names_tracked_point(sensor) or not is_inertial
    return may_be_tracked and not _is_gravity(table.values[:, columns])


def _is_gravity(vectors: Samples) -> bool:
    """Phones save their accelerometer as plain x, y and z."""
    lengths = np.linalg.norm(vectors[np.isfinite(vectors).all(axis=1)], axis=1)
    return len(lengths) > 0 and any(abs(np.median(lengths) / g - 1) < 0.05 for g in _GRAVITY)


def _without_false_sensors(channels: list[Channel | None]) -> list[Channel | None]:
    """Beside `acc_x`, `acc_smoothed_x` is the same sensor again, and `acc2_x` is another."""
    unnamed = {c.kind for c in channels if c and not c.sensor}
    return [
        c.model_copy(update={"sensor": None})
        if c and c.sensor and c.kind in unnamed and not column_names.names_tracked_point(c.sensor)
        else c
        for c in channels
    ]
