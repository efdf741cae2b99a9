"""Reading a glove's file: delimited text or a spreadsheet, with or without a saved device."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from surehand.errors import InputError
from surehand.glove.channels import Channel
from surehand.glove.io.column_matching import applies_to, fit_device, ignored_channels
from surehand.glove.io.columns import propose_columns, propose_device
from surehand.glove.io.device import Device, DeviceColumn, ReadingPreview
from surehand.glove.io.interleaving import check_one_sensor_a_column, one_row_a_sample
from surehand.glove.io.lost_readings import status_columns, without_lost_readings
from surehand.glove.io.sensor_questions import sensor_questions
from surehand.glove.io.table import Table
from surehand.glove.io.table_detection import read_table
from surehand.glove.io.timing import Timing, find_timing, seconds_per_tick
from surehand.glove.io.writer import was_cut_off
from surehand.glove.recording import Samples, Signals
from surehand.motion.attempts import Span

_Key = TypeVar("_Key")


def preview_reading(
    path: Path, *, name: str, device: Device | None = None, rate_hz: float | None = None
) -> ReadingPreview:
    """How the file would be read, and what must be answered first."""
    return inspect_file(path, name=name, device=device, rate_hz=rate_hz)[0]


def read_recording(
    path: Path,
    *,
    name: str | None = None,
    device: Device | None = None,
    rate_hz: float | None = None,
) -> Signals:
    """Messages call the file `name`, or else by its own name."""
    name = name or path.name
    preview, recording = inspect_file(path, name=name, device=device, rate_hz=rate_hz)
    if recording is None:
        raise InputError(" ".join(each.message for each in preview.questions if each.required))
    return recording


def inspect_file(
    path: Path, *, name: str, device: Device | None = None, rate_hz: float | None = None
) -> tuple[ReadingPreview, Signals | None]:
    """The preview, with the recording unless a required question is open."""
    table = one_row_a_sample(read_table(path, name=name), name=name)
    return _inspect(table, propose_columns(table), device, name, rate_hz)


def find_device(
    path: Path, *, name: str, devices: Mapping[_Key, Device], rate_hz: float | None = None
) -> tuple[_Key | None, ReadingPreview, Signals | None]:
    """The key of the first of `devices` that applies to the file, and the file as that reads it.

    A server calls this in place of `inspect_file` where no device was chosen, with the lab's
    devices by id, the most preferred first. The file is parsed once. If none applies, the key is
    None and the file is read as its header proposes.
    """
    table = one_row_a_sample(read_table(path, name=name), name=name)
    proposed = propose_columns(table)
    for key, device in devices.items():
        if applies_to(device, table, proposed):
            with suppress(InputError):
                return key, *_inspect(table, proposed, device, name, rate_hz)
    return None, *_inspect(table, proposed, None, name, rate_hz)


def _inspect(
    table: Table,
    proposed: list[DeviceColumn],
    device: Device | None,
    name: str,
    rate_hz: float | None,
) -> tuple[ReadingPreview, Signals | None]:
    if device:
        layout = fit_device(device, table, proposed, name=name)
    else:
        layout = propose_device(table, proposed, name=name)
    readings = table.values[:, layout.positions("channel")]
    timing = find_timing(table, layout, name=name, rate_hz=rate_hz)
    check_one_sensor_a_column(readings, timing.clock.rows, name=name)
    warnings = (
        *table.warnings,
        *timing.clock.warnings,
        *timing.warnings,
        *_column_warnings(layout, device),
    )
    recording = None
    if timing.rate_hz is not None:
        channels = (device or layout).channels
        recording = _recording(table, layout, channels, timing, timing.rate_hz, warnings)
        statuses = status_columns(table, layout.positions("ignored"), timing.clock.rows)
        recording = replace(
            without_lost_readings(recording, list(statuses)),
            ignored=ignored_channels(device or layout, proposed),
        )
    shown = (recording.channels, recording.values) if recording else (layout.channels, readings)
    needs_rate = timing.unit in (None, "samples")
    preview = ReadingPreview(
        header=tuple(table.names),
        first_rows=tuple(map(tuple, table.first_rows)),
        device=layout.model_copy(
            update={"time_unit": timing.unit, "rate_hz": timing.rate_hz if needs_rate else None}
        ),
        rows=len(timing.clock.rows),
        rate_hz=timing.rate_hz,
        warnings=recording.warnings if recording else warnings,
        questions=(
            *([timing.question] if timing.question else []),
            *sensor_questions(*shown, name=name),
        ),
    )
    return preview, recording


def _column_warnings(layout: Device, given: Device | None) -> list[str]:
    expected = {column.name for column in given.columns} if given else set()
    ignored = [c.name for c in layout.columns if c.role == "ignored" and c.name not in expected]
    warnings = [f"Not read as sensors: {', '.join(ignored)}."] if ignored else []
    if not given and all(channel.kind == "other" for channel in layout.channels):
        warnings.append("The file does not say what its sensors measure. Name them in a device.")
    return warnings


def _recording(
    table: Table,
    device: Device,
    channels: tuple[Channel, ...],
    timing: Timing,
    rate_hz: float,
    warnings: tuple[str, ...],
) -> Signals:
    """`device` has the file's order of columns, and `channels` the order that is wanted."""
    places = dict(zip(device.channels, device.positions("channel"), strict=True))
    clock, scale = timing.clock, seconds_per_tick(timing, rate_hz)
    time_s = clock.ticks * scale
    marked: tuple[Span, ...] = ()
    if device.one_repetition_per_file:
        marked = ((0.0, float(time_s[-1])),)
    elif markers := device.positions("repetition"):
        marked = _marked_spans(time_s, table.values[clock.rows, markers[0]])
    return Signals(
        time_s=time_s,
        values=table.values[:, [places[channel] for channel in channels]][clock.rows],
        channels=channels,
        rate_hz=rate_hz,
        warnings=warnings,
        marked_repetitions=marked,
        clock_wraps_s=tuple(tick * scale for tick in clock.wraps),
        clock_restarts_s=tuple(tick * scale for tick in clock.restarts),
        incomplete=was_cut_off(table.notes),
    )


def _marked_spans(time_s: Samples, marker: Samples) -> tuple[Span, ...]:
    """A marker that never changes numbers the file, and says nothing of what is in it."""
    marker = np.nan_to_num(marker)
    changes = np.flatnonzero(np.diff(marker)) + 1
    if not len(changes):
        return ()
    # Numbers that follow each other with no return to 0 count from it, rather than rest at it.
    counts_from_zero = marker[0] == 0 and len(changes) > 1 and bool(np.all(np.diff(marker) >= 0))
    return tuple(
        (float(time_s[first]), float(time_s[after - 1]))
        for first, after in zip([0, *changes], [*changes, len(marker)], strict=True)
        if (marker[first] > 0 or counts_from_zero) and after - first > 1
    )
