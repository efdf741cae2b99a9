"""What a column's name says about it."""

import re
from collections.abc import Mapping
from typing import TypeVar

from surehand.glove.channels import FINGERS, Axis, Channel, ChannelKind, Finger, Joint, Side

_Meaning = TypeVar("_Meaning")

_UNITS = {
    "s": r"s|secs?|seconds?",
    "ms": r"ms|msecs?|millis|milliseconds?",
    "us": r"[uµμ]s|usecs?|micros|microseconds?",
    "ns": r"ns|nsecs?|nanos|nanosecs?|nanoseconds?",
    "deg": r"°|deg|degs|degrees?",
    "rad": r"rad|radians?",
    "deg/s": r"(°|deg|degrees?)[/_ ]s(ec)?|dps",
    "rad/s": r"rad[/_ ]s(ec)?",
    "m/s^2": r"m[/_ ]s(\^?2|²|/s)",
    "m/s": r"m/s",
    "g": r"g",
    "m": r"m",
    "cm": r"cm",
    "mm": r"mm",
    "V": r"v|volts?",
}
_KINDS: dict[ChannelKind, str] = {
    "other": r"mag[a-z]*|compass|m[xyz]|temp|temperature|pressure|force|fsr|emg|touch|baro[a-z]*",
    "gyroscope": r"gyr[a-z]*|g[xyz]|w[xyz]|gy [xyz]|ang(ular)? (vel[a-z]*|rate)|rotation rate",
    "accelerometer": r"acc(el[a-z]*|l)?[xyz]?|a[xyz]|ac [xyz]|(lin|free)acc[a-z]*",
    "orientation": r"quat[a-z]*|q[wxyz]|q [0-3wxyz]|roll|pitch|yaw|euler|orientation|rot(ation)?",
    "velocity": r"vel(ocity)?[xyz]?|v[xyz]",
    "position": r"pos(ition)?[xyz]?|p[xyz]",
    "gripper": r"gripper",
}
_KIND_BY_UNIT: dict[str, ChannelKind] = {
    "g": "accelerometer",
    "m/s^2": "accelerometer",
    "deg/s": "gyroscope",
    "rad/s": "gyroscope",
}
_BEND = r"flex[a-z]*|bend[a-z]*|fingers?|joint|glove|sensor|abd[a-z]*|^(ch|channel|s|f|a|adc) \d+"
_FINGERS: dict[Finger, str] = {
    "thumb": r"thumb",
    "index": r"index|pointer|forefinger",
    "middle": r"middle",
    "ring": r"ring",
    "little": r"little|pink(y|ie)",
}
_JOINTS: dict[Joint, str] = {"mcp": r"mc?pj?", "pip": r"pipj?", "dip": r"dipj?|ipj?"}
_AXES: dict[Axis, str] = {
    "x": r"x|[agmpqvw]x|(acc|gyr|mag|pos|vel|quat)[a-z]*x|roll",
    "y": r"y|[agmpqvw]y(?! [xz])|(acc|gyr|mag|pos|vel(?!ocity\b)|quat)[a-z]*y|pitch",
    "z": r"z|[agmpqvw]z|(acc|gyr|mag|pos|vel|quat)[a-z]*z|yaw",
}
_SIDES: dict[Side, str] = {"left": r"left|lh", "right": r"right|rh"}
_TIME = (
    r"[a-z]*(time|stamp)[a-z]*|^(t|ts)( [mun]?s| sec)?$|^([mun]s|secs?|seconds?)$|millis[a-z]*"
    r"|micros[a-z]*|elapsed|clock|epoch|ticks?|date|zeit|tempo|tiempo|temps"
)
_COUNTER = (
    r"counter|count|seq[a-z]*|packet[a-z]*|frames?|^samples?( (no|number|index|id))?$"
    r"|^(index|idx|it|iter|iteration|i|n|no|row)$|^unnamed"
)
_IDENTITY = r"id|^(imu|device|node|sensor|hand|side|type|channel|finger)$"
_BOOKKEEPING = (
    r"label|class|gesture|target|(re)?stimulus|subject|participant|user|session|exercise|task|status"
    r"|flags?|marker|event|trigger|button|switch|batt[a-z]*|rssi|checksum|crc|notes?|comments?"
    r"|dt|delta|interval|accuracy|year|month|day|hours?|minutes?|^(fps|hz|rate)$"
)
_REPETITION = r"^((re)?repetition|reps?|trial)( (no|number|id|index))?$"


def words(name: str) -> str:
    """`RawGyroX (deg/s)` becomes `raw gyro x`."""
    bare = re.sub(r"[(\[][^\d)\]][^)\]]*[)\]]", " ", name)
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", bare)).lower()


def _says(name: str, pattern: str) -> bool:
    # Both spellings, as changes of case part words in `accX` and do not in `AcC_x`.
    return any(re.search(rf"\b(?:{pattern})\b", words(text)) for text in (name, name.lower()))


def _meaning(name: str, patterns: Mapping[_Meaning, str]) -> _Meaning | None:
    return next((key for key, pattern in patterns.items() if _says(name, pattern)), None)


def unit_of(text: str) -> str | None:
    """The usual spelling of `text`, if it is a unit."""
    bare = text.strip("[]() ").lower()
    return next((unit for unit, pattern in _UNITS.items() if re.fullmatch(pattern, bare)), None)


def unit_in(name: str) -> str | None:
    """The unit in `Gyro X (deg/s)`, `time_ms`, `ChipTimeUS` or `millis`."""
    parts = words(name).split()
    candidates = [*re.findall(r"[(\[]([^)\]]+)", name), " ".join(parts[-2:]), *parts[-1:]]
    return next(filter(None, map(unit_of, candidates)), None)


def names_time(name: str) -> bool:
    return _says(name, _TIME)


def names_host(name: str) -> bool:
    return _says(name, r"host|pc|arrival|received?")


def names_counter(name: str) -> bool:
    return _says(name, _COUNTER) or name == "#"


def names_identity(name: str) -> bool:
    return _says(name, _IDENTITY)


def names_repetition(name: str) -> bool:
    return _says(name, _REPETITION)


def names_bookkeeping(name: str) -> bool:
    return _says(name, _BOOKKEEPING)


def channel_named(name: str) -> Channel | None:
    """The sensor that `name` describes, or None if the name says nothing that is known."""
    finger, joint = _meaning(name, _FINGERS), _meaning(name, _JOINTS)
    if joint and not finger and (numbered := re.search(r"\b[1-5]\b", words(name))):
        finger = FINGERS[int(numbered[0]) - 1]
    kind = _meaning(name, _KINDS)
    axis = _meaning(name, _AXES)
    unit = unit_in(name)
    if not kind and axis:
        kind = _KIND_BY_UNIT.get(unit or "")
    if not kind and (finger or joint or _says(name, _BEND)):
        kind = "other" if axis else "bend"
    if not kind:
        return None
    if kind == "orientation" and _says(name, r"quat[a-z]*|q[wxyz]?"):
        unit = "quaternion"
    if _says(name, r"abd[a-z]*|spread|splay"):
        finger = joint = None
    return Channel(name=name, kind=kind, unit=unit, finger=finger, joint=joint, axis=axis)


def side_named(name: str) -> Side | None:
    return _meaning(name, _SIDES)
