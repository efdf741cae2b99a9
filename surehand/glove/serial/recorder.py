"""Recording a session from a connected glove, under an operator's control."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TextIO

import numpy as np

from surehand.errors import InputError
from surehand.glove.io.writer import RecordingWriter
from surehand.glove.recording import Samples
from surehand.glove.serial.calibration import Calibration, calibrate, finger_columns
from surehand.glove.serial.connection import Glove, GloveLostError, SerialRow

RecorderCommand = Literal["mark", "stop"]
_POSE_S = 1.0


class Operator(Protocol):
    def commands(self) -> list[RecorderCommand]:
        """Those given since the last call. Does not wait."""

    def show(self, message: str, names: Sequence[str], values: Sequence[float]) -> None: ...


@dataclass
class RecorderOutcome:
    rows: int = 0
    duration_s: float = 0.0
    repetitions: int = 0
    cut_off_by: str | None = None


def take_calibration(glove: Glove, operator: Operator) -> Calibration:
    finger_columns(glove.names)  # refuse before anyone holds a pose in vain
    try:
        flat = _take_pose(glove, operator, "Lay the hand flat")
        fist = _take_pose(glove, operator, "Make a fist")
    except GloveLostError as error:
        raise InputError(f"{error} Connect it, and calibrate again.") from error
    return calibrate(glove.names, flat=flat, fist=fist)


def _take_pose(glove: Glove, operator: Operator, request: str) -> Samples:
    held: list[SerialRow] = []
    holding = False
    while not held or held[-1].arrived_s - held[0].arrived_s < _POSE_S:
        readings = glove.read()
        if holding:
            held += readings
        commands = operator.commands()
        if "stop" in commands:
            raise InputError("Stopped during calibration, so nothing was recorded.")
        holding = holding or "mark" in commands
        if readings:
            message = "Hold still." if holding else f"{request}, then press Space."
            operator.show(message, glove.names, readings[-1].values)
    return np.array([reading.values for reading in held])


def record_session(
    glove: Glove,
    file: TextIO,
    operator: Operator,
    *,
    first: Sequence[SerialRow] = (),
    calibration: Calibration,
    duration_s: float | None = None,
) -> RecorderOutcome:
    """Write each reading as it arrives, until told to stop or the glove is lost."""
    names = calibration.label(glove.names)
    writer = RecordingWriter(file, names, calibration.describe(glove.names))
    outcome, readings = RecorderOutcome(), first
    start_s, marking, stopping = None, False, False
    while True:
        for reading in readings:
            start_s = reading.arrived_s if start_s is None else start_s
            outcome.rows += 1
            outcome.duration_s = reading.arrived_s - start_s
            values = calibration.apply(reading.values)
            writer.write(outcome.duration_s, values, outcome.repetitions if marking else 0)
        if readings:
            operator.show(_status(outcome, marking, glove.discarded), names, values)
        for command in operator.commands():
            stopping = stopping or command == "stop"
            if command == "mark":
                marking = not marking
                outcome.repetitions += marking
        if stopping or (duration_s is not None and outcome.duration_s >= duration_s):
            writer.finish()
            return outcome
        try:
            readings = glove.read()
        except GloveLostError as error:
            outcome.cut_off_by = str(error)
            return outcome


def _status(outcome: RecorderOutcome, marking: bool, discarded: int) -> str:
    state = (
        f"In repetition {outcome.repetitions}: Space ends it"
        if marking
        else f"At rest: Space starts repetition {outcome.repetitions + 1}"
    )
    return (
        f"{outcome.duration_s:.0f} s, {outcome.rows} rows, {discarded} discarded. {state}, Q stops."
    )
