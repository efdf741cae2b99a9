"""Marks in a table: a row for each step, with `start_s`, `end_s` and `step`."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from surehand.errors import InputError
from surehand.steps.labels import BETWEEN, TimedStep
from surehand.tables import read_text_table

_COLUMNS = ("start_s", "end_s", "step")
_SECONDS = r"(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?0{0,2}\d)?"
_TIME = re.compile(rf"(?:(?:(\d\d?):)?(\d{{1,3}}):)?({_SECONDS}) ?s?", re.ASCII | re.IGNORECASE)
_SLACK_S = 1
"""Marks that overlap by no more than this were meant to meet."""


def read_steps(path: Path) -> list[TimedStep]:
    """In order of time, with names in lower case. Times are seconds, or h:mm:ss.s."""
    rows = []
    for number, cells in read_text_table(path, name=path.name, required=_COLUMNS):
        where = f"Row {number} of {path.name}"
        start_s, end_s = (_seconds(cells[column], where) for column in _COLUMNS[:2])
        name = " ".join(cells["step"].casefold().split())
        if not name:
            raise InputError(f"{where} names no step. Enter one, or remove the row.")
        if end_s < start_s:
            raise InputError(f"{where} ends before it starts. Swap its times.")
        if end_s > start_s and name != BETWEEN:
            rows.append((start_s, end_s, number, name))
    if not rows:
        raise InputError(f"{path.name} marks no step. Add a row for each, under its header.")
    steps: list[TimedStep] = []
    free_from_s, previous = 0.0, 0
    for start_s, end_s, number, name in sorted(rows):
        if start_s < free_from_s - _SLACK_S:
            raise InputError(
                f"Rows {previous} and {number} of {path.name} overlap. Mark one step at a time."
            )
        if end_s > free_from_s:
            steps.append(TimedStep(step=name, start_s=max(start_s, free_from_s), end_s=end_s))
            free_from_s, previous = end_s, number
    return steps


def _seconds(text: str, where: str) -> float:
    if not (parts := _TIME.fullmatch(text)):
        raise InputError(f"{where} has the time {text or 'missing'}. Enter seconds, such as 12.5.")
    hours, minutes, seconds = parts.groups("0")
    return 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))


def write_steps(steps: Sequence[TimedStep], file: TextIO) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows((f"{each.start_s:.3f}", f"{each.end_s:.3f}", each.step) for each in steps)
