"""Which column of a table is time, which marks repetitions, and what the others measure."""

import re
from itertools import islice

import numpy as np

from surehand.errors import InputError
from surehand.glove import column_names
from surehand.glove.channels import Channel
from surehand.glove.io.device import ColumnRole, Device, DeviceColumn
from surehand.glove.io.header_channels import header_channels, header_sides
from surehand.glove.io.table import Table
from surehand.glove.name_tokens import in_natural_order, words
from surehand.glove.recording import Samples

_CLOCK_PARTS = (("hour", "hours", "h", "hh"), ("minute", "minutes", "min", "m", "mm"))
_FRACTIONS = ("ms", "us", "ns")


def propose_columns(table: Table) -> list[DeviceColumn]:
    split_clock, date = _split_clock(table)
    named = header_channels(table)
    tracks = any(channel and channel.kind == "position" for channel in named)
    roles: list[ColumnRole] = [
        "ignored" if index in split_clock + date else _role(table, index, channel, tracks=tracks)
        for index, channel in enumerate(named)
    ]
    clocks = [index for index, role in enumerate(roles) if role == "time"]
    time = split_clock or _best_clock(table, clocks)
    marker = sorted(
        (index for index, role in enumerate(roles) if role == "repetition"),
        key=lambda index: (not _changes(table.values[:, index]), table.names[index].casefold()),
    )[:1]
    sides = header_sides(table.names)
    columns = []
    for index, (name, role) in enumerate(zip(table.names, roles, strict=True)):
        if role == "channel":
            sensor = table.sensors[index] if table.sensors else None
            channel = named[index] or Channel(name=name, kind="other", sensor=sensor)
            channel = channel.model_copy(update={"side": sides[index]})
            columns.append(DeviceColumn(name=name, role=role, channel=channel))
        else:
            role = "time" if index in time else "repetition" if index in marker else "ignored"
            columns.append(DeviceColumn(name=name, role=role))
    return columns


def propose_device(table: Table, columns: list[DeviceColumn], *, name: str) -> Device:
    if not any(column.channel for column in columns):
        raise InputError(f"{name} has no column of sensor readings. Check the glove's export.")
    for index, column in enumerate(columns):
        if _hides_readings(table, index):
            raise InputError(
                f"The column {column.name} of {name} holds values such as "
                f"{table.first_rows[0][index]!r}. Export it with plain numbers."
            )
    return Device(columns=tuple(columns))


def _hides_readings(table: Table, index: int) -> bool:
    """Text that wraps a changing number, in a column that nothing shows to be a label."""
    name = table.names[index]
    texts = islice(table.formats[index].codes, 100)
    wrapped = sum(bool(re.fullmatch(r"\D*\d+([.,]\d+)?\D*", text)) for text in texts)
    may_be_sensor = name.startswith("column_") or column_names.channel_named(name) is not None
    return may_be_sensor and wrapped > 10 and _changes(_present(table, index)) > 0.2


def _present(table: Table, index: int) -> Samples:
    values = table.values[:, index]
    return values[~np.isnan(values)]


def _role(table: Table, index: int, channel: Channel | None, *, tracks: bool) -> ColumnRole:
    name, form, values = table.own_name(index), table.formats[index], _present(table, index)
    if column_names.names_repetition(name):
        return "repetition" if _changes(table.values[:, index]) < 0.2 else "ignored"
    if form.kind == "text":
        return "ignored"
    if form.kind == "clock":
        return "time" if _changes(values) else "ignored"
    if column_names.names_time(name):
        # Shuffled times are still the clock, so that the file is refused and not read in disorder.
        shuffled = len(np.unique(values)) == len(values) and _is_steady(np.sort(values))
        return "time" if _runs_one_way(values) or shuffled else "ignored"
    if column_names.names_counter(name) and _is_steady(values):
        return "time"
    if tracks and column_names.names_tracker_report(name) and not (channel and channel.axis):
        return "ignored"
    if channel and channel.axis and channel.kind in ("position", "orientation"):
        return "ignored" if column_names.names_goal(name) else "channel"
    if column_names.names_bookkeeping(name) or column_names.names_identity(name):
        is_finger = column_names.names_identity(name) and _changes(values) and len(set(values)) > 16
        return "channel" if is_finger and channel else "ignored"
    if channel:
        return "channel"
    if _is_steady(values):
        return "time"
    return "ignored" if not len(values) or _is_flag(table, index) else "channel"


def _changes(values: Samples) -> float:
    return float(np.mean(np.diff(np.nan_to_num(values)) != 0)) if len(values) > 1 else 0.0


def _runs_one_way(values: Samples) -> bool:
    steps = np.sign(np.diff(values))
    return bool(abs(steps.sum()) > 0.6 * np.count_nonzero(steps))


def _is_steady(values: Samples) -> bool:
    """Whether the values rise at one pace throughout, as no sensor on a hand does."""
    steps = np.diff(values)
    if len(steps) < 4 or np.mean(steps > 0) < 0.5 or np.mean(steps < 0) > 0.02:
        return False
    paces = [np.mean(np.clip(part, 0, 5 * np.median(steps))) for part in np.array_split(steps, 4)]
    return bool(0 < max(paces) < 1.5 * min(paces))


def _is_flag(table: Table, index: int) -> bool:
    """An unnamed switch or class label: small whole numbers that seldom change."""
    values = _present(table, index)
    if table.has_names or not table.formats[index].whole or _changes(values) > 0.02:
        return False
    among_decimals = 2 * sum(form.whole for form in table.formats) < len(table.formats)
    return set(values) == {0, 1} or (among_decimals and 0 <= values.min() <= values.max() < 32)


def _best_clock(table: Table, clocks: list[int]) -> list[int]:
    """Prefer a named clock to an unnamed one, and that to a counter; then the finest.

    Other things equal, the glove's own clock is better than the time at which a row arrived.
    """

    def rank(index: int) -> tuple[int, float, bool, bool, float]:
        name, values = table.names[index], _present(table, index)
        named = column_names.names_time(name) or table.formats[index].kind == "clock"
        counts = column_names.names_counter(name) or np.median(np.diff(values)) == 1
        fineness = round(_changes(values) * len(values) / len(table.values), 1)
        standing = 2 if named else 0 if counts else 1
        steps = np.diff(values)
        steadiness = round(float(np.mean(np.isclose(steps, np.median(steps), 0.2, 0))), 1)
        has_unit = column_names.unit_in(name) is not None
        return standing, fineness, not column_names.names_host(name), has_unit, steadiness

    if table.has_names:
        clocks = sorted(clocks, key=lambda index: in_natural_order(table.names[index]))
    return [max(clocks, key=rank)] if clocks else []


def _split_clock(table: Table) -> tuple[list[int], list[int]]:
    """The columns of a time that is written in parts, and of the date before them."""
    names = table.names
    ranks = [clock_part(name) for name in names]
    for index in range(len(names)):
        if ranks[index] != 2 or table.formats[index].kind != "number":
            continue
        larger = [_part_beside(table, ranks, index, rank) for rank in (0, 1)]
        parts = [part for part in larger if part is not None and None not in larger] + [index]
        fraction = _part_beside(table, ranks, index, 3)
        if fraction is not None and table.formats[index].whole:
            values = _present(table, fraction)
            second = 1000 ** (1 + _FRACTIONS.index(str(column_names.unit_in(names[fraction]))))
            falls = np.diff(table.values[:, fraction]) < 0
            ticks = np.diff(table.values[:, index]) != 0
            if np.all(values < second) and falls.any() and ticks[falls].mean() > 0.5:
                parts.append(fraction)
        if len(parts) > 1:
            return parts, []
    if not table.has_names:
        low, high = (1970, 1, 1, 0, 0, 0), (2100, 12, 31, 23, 59, 60)
        for index in range(min(3, len(names) - 6)):
            block = table.values[:, index : index + 6]
            if not np.any((block < low) | (block > high)) and _changes(block[:, 0]) < 0.01:
                return [index + 3, index + 4, index + 5], [index, index + 1, index + 2]
    return [], []


def clock_part(name: str) -> int | None:
    """0 for a column of hours, 1 for minutes, 2 for seconds and 3 for their fractions."""
    last, unit = (words(name).split() or [""])[-1], column_names.unit_in(name)
    found = [last in _CLOCK_PARTS[0], last in _CLOCK_PARTS[1], unit == "s", unit in _FRACTIONS]
    return found.index(True) if any(found) else None


def _part_beside(table: Table, ranks: list[int | None], seconds: int, rank: int) -> int | None:
    """The clock's part of that rank: in its usual place, or else named as the seconds are."""
    usual = seconds + rank - 2
    stems = [words(name).split()[:-1] for name in table.names]
    found = [index for index, each in enumerate(ranks) if each == rank]
    alike = (index for index in found if stems[index] == stems[seconds])
    return next(alike, usual if usual in found else None)
