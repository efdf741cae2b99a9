"""The words in a column's name, whatever its letter case."""

import re
from functools import lru_cache
from typing import NamedTuple

BRACKETED = re.compile(r"[(\[][^\d)\]][^)\]]*[)\]]")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
_KNOWN = (
    "left|right|thumb|index|middle|ring|little|pinky|finger|wrist|hand|palm|forearm|tip|mcp|pip|dip"
    "|sensor|tracker|marker|tool|imu|device|name|raw|free|linear|lin|user|angular|ang|flex|bend"
    "|accelerometer|acceleration|accel|acc|gyroscope|gyro|gyr|magnetometer|mag|compass|velocity|vel"
    "|position|pos|translation|quaternion|quat|orientation|rotation|rot|rate|euler|angles?|matrix"
    "|roll|pitch|yaw|joint|abduction|deg|rad|chip|host|elapsed|timestamp|time|fine|sample|packet"
    "|frame|counter|count|number|id|status|state|battery|level"
)
_PART = re.compile(rf"{_KNOWN}|(?:[xyzw]|[mun]s|[cm]m)$|^(?:ac|gy)(?=[xyz]$)")


class Word(NamedTuple):
    text: str
    """In lower case."""
    start: int
    end: int


@lru_cache(maxsize=8192)
def find_words(name: str) -> tuple[Word, ...]:
    """Parted by changes of case, and where a run of letters is all known words, as `RAWGYROX`."""
    found = []
    for match in _WORD.finditer(name):
        start, text = match.start(), match[0].lower()
        parts = _PART.findall(text)
        for part in parts if "".join(parts) == text else [text]:
            found.append(Word(part, start, start + len(part)))
            start += len(part)
    return tuple(found)


@lru_cache(maxsize=8192)
def words(name: str) -> str:
    """`RawGyroX (deg/s)` becomes `raw gyro x`."""
    return " ".join(word.text for word in find_words(BRACKETED.sub(" ", name)))


def in_natural_order(name: str) -> tuple[tuple[int, str], ...]:
    """A sort key that puts `Sensor 2` before `SENSOR 10`."""
    return tuple(
        (len(part), part) if part.isdigit() else (0, part)
        for part in re.findall(r"\d+|\D+", name.casefold())
    )
