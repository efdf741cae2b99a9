"""A glove on a serial port, as a stream of timed rows that all have the same columns."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from serial import Serial

from surehand.errors import InputError
from surehand.glove.serial.protocols import Fields, GloveProtocol

_AGREEING = 5
"""Messages in a row with the same fields, before those are taken for the glove's."""
_READ_TIMEOUT_S = 0.05


class GloveLostError(Exception):
    """The glove was unplugged, or fell silent."""


@dataclass(frozen=True)
class SerialRow:
    arrived_s: float
    values: list[float]


class Glove:
    def __init__(self, port: Serial, protocol: GloveProtocol, *, patience_s: float) -> None:
        self.names: list[str] = []
        self.discarded = 0
        self._port, self._protocol, self._patience_s = port, protocol, patience_s
        self._keys: list[str | int] = []
        self._waiting: list[tuple[float, Fields]] = []
        self._last_heard_s = time.monotonic()

    def read(self) -> list[SerialRow]:
        """What has arrived, after a short wait at most. `names` is set before the first reading."""
        try:
            messages = self._protocol.receive(self._port)
        except OSError as error:
            raise GloveLostError("The glove was unplugged.") from error
        now = time.monotonic()
        for fields in messages:
            self._take(now, fields)
        if self._keys and self._waiting:
            arrived, self._waiting, self._last_heard_s = self._waiting, [], now
            return [SerialRow(at, [fields[key] for key in self._keys]) for at, fields in arrived]
        if now - self._last_heard_s > self._patience_s:
            raise GloveLostError(f"The glove sent no readings for {self._patience_s:g} s.")
        return []

    def _take(self, now: float, fields: Fields | None) -> None:
        if not fields or (self._keys and fields.keys() != set(self._keys)):
            self.discarded += 1
            return
        if self._waiting and fields.keys() != self._waiting[-1][1].keys():
            self.discarded += len(self._waiting)
            self._waiting = []
        self._waiting.append((now, fields))
        if not self._keys and len(self._waiting) == _AGREEING:
            self._keys = list(fields)
            header = self._protocol.header(fields)
            self.names = header or [
                key if isinstance(key, str) else f"column_{place}"
                for place, key in enumerate(fields, start=1)
            ]

    def wait_until_ready(self, names: Sequence[str] = ()) -> list[SerialRow]:
        """The first readings. `names` replace the glove's own."""
        try:
            while not (readings := self.read()):
                pass
        except GloveLostError as error:
            raise InputError(
                f"{error} {self.discarded} line(s) from {self._port.name} were not readings. "
                "Check the port, the baud rate and the protocol."
            ) from error
        if names and len(names) != len(self.names):
            raise InputError(
                f"The glove sends {len(self.names)} values, and {len(names)} names were given. "
                "Give one name for each."
            )
        self.names = list(names or self.names)
        return readings


@contextmanager
def connect_glove(
    port: str, protocol: GloveProtocol, *, baud: int, patience_s: float
) -> Iterator[Glove]:
    try:
        serial = Serial(port, baud, timeout=_READ_TIMEOUT_S, write_timeout=1, exclusive=True)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot open {port}: {error}. List the ports with `surehand glove ports`, "
            "and close any other program that uses this one."
        ) from error
    with serial:
        yield Glove(serial, protocol, patience_s=patience_s)
