"""What gloves say on a serial port, turned into whole readings."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Protocol

from serial import Serial

Fields = Mapping[str | int, float]
"""One message's numbers, by their label or else by their place in it."""

_LONGEST_LINE = 65_536
_SEPARATOR = re.compile(r"\s*[,;|\t]\s*")
_CELL = re.compile(
    r"(?:([^\W\d][\w ]*)[:=])?([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan)", re.I
)
_CYBERGLOVE_22 = (
    *("thenar_bend", "thumb_mcp", "thumb_ip", "thumb_abduction"),
    *("index_mcp", "index_pip", "index_dip"),
    *("middle_mcp", "middle_pip", "middle_dip", "index_middle_abduction"),
    *("ring_mcp", "ring_pip", "ring_dip", "middle_ring_abduction"),
    *("little_mcp", "little_pip", "little_dip", "ring_little_abduction"),
    *("palm_bend", "wrist_flexion", "wrist_abduction"),
)
_CYBERGLOVE_18 = tuple(name for name in _CYBERGLOVE_22 if not name.endswith("_dip"))


class GloveProtocol(Protocol):
    def receive(self, port: Serial) -> list[Fields | None]:
        """The messages that have arrived, with None for each that is not a reading."""

    def header(self, fields: Fields) -> list[str] | None:
        """The glove's own names for numbers that carry no label."""


class LineProtocol:
    """A line a sample: `1,2,3` with any usual separator, `a:1 b:2`, or JSON."""

    def __init__(self) -> None:
        self._pending = b""
        self._joined_late = True
        self._headers: dict[tuple[int, bool], list[str]] = {}
        self._shapes: dict[int, tuple[int, bool]] = {}
        """Of the latest line whose last unlabelled number stood in each place."""

    def receive(self, port: Serial) -> list[Fields | None]:
        return self.feed(port.read(port.in_waiting or 1))

    def feed(self, data: bytes) -> list[Fields | None]:
        *lines, self._pending = re.split(rb"[\r\n]", self._pending + data)
        messages = []
        for line in lines:
            if text := line.decode(errors="replace").strip():
                messages.append(self._parse(text))
            self._joined_late = False
        if len(self._pending) > _LONGEST_LINE:
            self._pending, self._joined_late = b"", True
            messages.append(None)
        return messages

    def header(self, fields: Fields) -> list[str] | None:
        names = self._headers.get(self._shapes.get(_last_place(fields), (0, False)))
        return names and [names[key] if isinstance(key, int) else key for key in fields]

    def _parse(self, line: str) -> Fields | None:
        if line.startswith(("{", "[")):
            with suppress(ValueError, OverflowError, RecursionError):
                return dict(_flatten(json.loads(line))) or None
            return None
        cells = _cells(line)
        found = {
            place: match for place, cell in enumerate(cells) if (match := _CELL.fullmatch(cell))
        }
        # A greeting may have as many words as a reading has values, but not their separator.
        shape = (len(cells), bool(_SEPARATOR.search(line)))
        if not found and all(cell.isprintable() and cell[-1:] not in ".!:" for cell in cells):
            self._headers[shape] = cells
        # The port may have opened in the middle of a line, even of its first number.
        if 2 * len(found) <= len(cells) or self._joined_late:
            return None
        fields: Fields = {match[1] or place: float(match[2]) for place, match in found.items()}
        self._shapes[_last_place(fields)] = shape
        return fields if len(fields) == len(found) else None


def _last_place(fields: Fields) -> int:
    return max((key for key in fields if isinstance(key, int)), default=-1)


def _cells(line: str) -> list[str]:
    line = re.sub(r"([:=])\s+", r"\1", line.strip("#,;| \t"))
    if ";" in line:
        line = line.replace(",", ".")
    cells = _SEPARATOR.split(line)
    return cells if len(cells) > 1 else line.split()


def _flatten(value: object, path: str = "") -> Iterator[tuple[str | int, float]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _flatten(item, f"{path}_{key}" if path else key)
    elif isinstance(value, list):
        for number, item in enumerate(value, start=1):
            yield from _flatten(item, f"{path or 'column'}_{number}")
    elif isinstance(value, int | float):
        yield path, float(value)


class CyberGloveProtocol:
    """Send `G`; the reply is `G`, one byte a sensor, and a zero byte."""

    _PATIENCE_S = 0.25

    def __init__(self, rate_hz: float) -> None:
        self._period_s = 1 / rate_hz
        self._next_poll = 0.0
        self._length = 0

    def receive(self, port: Serial) -> list[Fields | None]:
        time.sleep(max(0, self._next_poll - time.monotonic()))
        now = time.monotonic()
        self._next_poll = max(self._next_poll + self._period_s, now)
        # Bytes that came unasked would shift every sensor by their count.
        stale = port.read(port.in_waiting)
        port.write(b"G")
        reply = b""
        while time.monotonic() < now + self._PATIENCE_S and not (
            reply.endswith(b"\0") and len(reply) >= self._length
        ):
            reply += port.read(port.in_waiting or 1)
        messages: list[Fields | None] = [None] if stale else []
        if len(reply) > 2 and reply.startswith(b"G") and reply.endswith(b"\0"):
            self._length = len(reply)
            messages.append(dict(enumerate(reply[1:-1])))
        elif reply:
            messages.append(None)
        return messages

    def header(self, fields: Fields) -> list[str] | None:
        known = {len(names): names for names in (_CYBERGLOVE_18, _CYBERGLOVE_22)}
        return list(known.get(len(fields), (f"sensor_{n + 1}" for n in range(len(fields)))))
