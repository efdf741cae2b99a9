"""When each row of a glove file was sampled, or what must be asked to know it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from surehand.errors import InputError
from surehand.glove import column_names
from surehand.glove.io.clock import (
    SECONDS,
    Clock,
    join_parts,
    mend_clock,
    unit_by_epoch,
    unit_by_rate,
)
from surehand.glove.io.columns import clock_part
from surehand.glove.io.device import (
    MAX_RATE_HZ,
    MIN_RATE_HZ,
    Device,
    DeviceColumn,
    ReadingQuestion,
    TimeUnit,
)
from surehand.glove.io.header import stated_rate_hz
from surehand.glove.io.table import Table
from surehand.glove.name_tokens import words


@dataclass(frozen=True)
class Timing:
    clock: Clock
    unit: TimeUnit | None
    rate_hz: float | None = None
    """None exactly when there is a question."""
    question: ReadingQuestion | None = None
    warnings: tuple[str, ...] = ()


def find_timing(table: Table, device: Device, *, name: str, rate_hz: float | None) -> Timing:
    """A clock with a known unit is believed first, then `rate_hz`, the file, and the device."""
    if rate_hz is not None and not MIN_RATE_HZ <= rate_hz <= MAX_RATE_HZ:
        raise InputError(f"The sampling rate must be from {MIN_RATE_HZ} to {MAX_RATE_HZ} Hz.")
    stated = stated_rate_hz(table.notes)
    if stated and not MIN_RATE_HZ <= stated <= MAX_RATE_HZ:
        stated = None
    known_hz = rate_hz or stated or device.rate_hz
    positions = clock_columns(device.columns)
    if not positions:
        count = len(table.values)
        clock = Clock(np.arange(count), np.arange(count, dtype=np.float64), step=1, origin=0)
        return _by_rate(clock, None, known_hz, f"{name} has no time column.")

    column = table.names[positions[-1]]
    unit = device.time_unit or written_unit(table, positions)
    clock = mend_clock(join_parts(table.values[:, positions], unit), name=name)
    unit = unit or unit_by_epoch(clock)
    counts = np.median(np.diff(clock.ticks)) == 1 and not column_names.names_time(column)
    if unit == "samples" or (not unit and (counts or column_names.names_counter(column))):
        return _by_rate(clock, "samples", known_hz, f"{name} counts its samples but has no clock.")

    warnings = []
    if not unit and (known_hz or positions == [0] or _is_clock_by_name(column)):
        unit = unit_by_rate(clock, known_hz)
        if unit and not known_hz:
            warnings.append(f"The column {column} has no unit, and was read as time in {unit}.")
    measured = float(f"{1 / (clock.step * SECONDS[unit]):.7g}") if unit else None
    if measured and MIN_RATE_HZ <= measured <= MAX_RATE_HZ:
        if known_hz and abs(measured / known_hz - 1) > 0.1:
            warnings.append(
                f"The clock gives {measured:.4g} Hz, not {known_hz:g} Hz, and was used."
            )
        return Timing(clock, unit, measured, warnings=tuple(warnings))
    if known_hz:
        warnings.append(
            f"The column {column} is in no unit that fits, so {known_hz:g} Hz was used."
        )
        return Timing(clock, "samples", known_hz, warnings=tuple(warnings))
    message = (
        f"The column {column} of {name} rises by {clock.step:.4g} a row. "
        "Choose its unit of time, or enter the sampling rate."
    )
    return Timing(clock, None, question=ReadingQuestion(topic="time_unit", message=message))


def _by_rate(clock: Clock, unit: TimeUnit | None, rate_hz: float | None, cause: str) -> Timing:
    if rate_hz:
        return Timing(clock, unit, rate_hz)
    message = f"{cause} Enter the sampling rate, or choose the column that holds time."
    return Timing(clock, unit, question=ReadingQuestion(topic="rate", message=message))


def clock_columns(columns: Sequence[DeviceColumn]) -> list[int]:
    """The time columns from the largest unit to the smallest: by their names, or else in order."""
    ranks = {
        i: clock_part(column.name) for i, column in enumerate(columns) if column.role == "time"
    }
    return list(ranks) if None in ranks.values() else sorted(ranks, key=lambda i: ranks[i] or 0)


def written_unit(table: Table, positions: list[int]) -> TimeUnit | None:
    if table.formats[positions[-1]].kind == "clock":
        return "s"
    written = column_names.unit_in(table.names[positions[-1]])
    return next((unit for unit in SECONDS if unit == written), "s" if positions[1:] else None)


def _is_clock_by_name(column: str) -> bool:
    """Ticks are as long as their maker chose."""
    return column_names.names_time(column) and not {"tick", "ticks", "fine"} & set(
        words(column).split()
    )


def seconds_per_tick(timing: Timing, rate_hz: float) -> float:
    if timing.unit in SECONDS:
        return SECONDS[timing.unit]
    steps = np.diff(timing.clock.ticks)
    # A counter's usual step is one sample, however many samples were dropped.
    usual = float(np.median(steps))
    regular = np.mean(steps == usual) > 0.5
    return 1 / (rate_hz * (usual if regular else timing.clock.step))
