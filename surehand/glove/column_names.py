"""What a column's name says about it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from surehand.glove.channels import FINGERS, Axis, Channel, ChannelKind, Finger, Joint, Place, Side
from surehand.glove.name_tokens import BRACKETED, find_words, words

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
    "m": r"m|met(er|re)s?",
    "cm": r"cm|centimet(er|re)s?",
    "mm": r"mm|millimet(er|re)s?",
    "in": r"in|inch(es)?",
    "V": r"v|volts?",
}
_KINDS: dict[ChannelKind, str] = {
    "other": r"mag[a-z]*|compass|m[xyz]|temp|temperature|pressure|force|fsr|emg|touch|baro[a-z]*",
    "gyroscope": r"gyr[a-z]*|g[xyz]|w[xyz]|gy [xyz]|ang(ular)? (vel[a-z]*|rate)|rotation rate",
    "accelerometer": r"acc(el[a-z]*|l)?[xyz]?|a[xyz]|ac [xyz]|(lin|free)acc[a-z]*",
    "orientation": r"quat[a-z]*|q[wxyz]|q [0-3wxyz]|roll|pitch|yaw|euler|orientation|rot(ation)?"
    r"|r[xyz]|azim[a-z]*|elev[a-z]*|matrix",
    "velocity": r"vel(ocity)?[xyz]?|v[xyz]",
    "position": r"pos(ition)?[xyz]?|p[xyz]|translation|loc(ation)? [xyz]",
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
    "x": r"x|[agmpqrtvw]x|(acc|gyr|mag|pos|vel|quat)[a-z]*x|roll",
    "y": r"y|[agmpqrtvw]y(?! [xz])|(acc|gyr|mag|pos|vel(?!ocity\b)|quat)[a-z]*y|pitch"
    r"|elev[a-z]*",
    "z": r"z|[agmpqrtvw]z|(acc|gyr|mag|pos|vel|quat)[a-z]*z|yaw|azim[a-z]*",
}
_SIDES: dict[Side, str] = {"left": r"left|lh", "right": r"right|rh"}
_PLACES: dict[Place, str] = {"wrist": r"wrist", "forearm": r"forearm", "hand": r"hand|palm|dorsum"}
_TRACKED = (
    r"sensor|tracker|marker|station|receiver|tool|body|point|landmark|tip|probe|stylus|port|imu"
    r"|\d+|[a-z]"
)
_MATRIX_CELL = r"(m|r|mat|matrix|rotation|rot) [0-3] ?[0-3]"
_COMPONENT = r"(quat|acc|gyr|pos|vel|euler|orient)[a-z]* [\denu]"
_NOT_A_SENSOR = "|".join(
    [
        *_KINDS.values(),
        *_AXES.values(),
        r"w|axis|angles?|angular|linear|lin|free|raw|user|field|filtered|calibrated|corrected"
        r"|(un)?cal|ln|wr|motion|attitude|inc|as",
    ]
)
_ANY_UNIT = "|".join(sorted(_UNITS.values(), key=len, reverse=True))
_TRACKER_REPORT = (
    r"^(tools|face)( \d+)?$|port|state|err(or)?|rms|residual|quality|distortion|confidence"
    r"|(in)?valid|visible|tracked|tracking|lost|missing|occluded|markers"
)
_TIME = (
    r"[a-z]*(time|stamp)[a-z]*|^(t|ts)( [mun]?s| sec)?$|^([mun]s|secs?|seconds?)$|millis[a-z]*"
    r"|micros[a-z]*|elapsed|clock|epoch|ticks?|date|zeit|tempo|tiempo|temps"
)
_COUNTER = (
    r"counter|count|seq[a-z]*|packet[a-z]*|frames?|^samples?( (no|number|index|id))?$"
    r"|^(index|idx|it|iter|iteration|i|n|no|row)$|^unnamed"
)
_IDENTITY = (
    r"id|^(imu|device|node|sensor|hand|side|type|channel|finger)$"
    r"|^(imu|device|node|sensor|station|tracker|tool|receiver|glove)( (name|no|number|num))?$"
    r"|^(mac|address|mac address|serial( (no|number))?)$"
)
_BOOKKEEPING = (
    r"label|class|gesture|target|(re)?stimulus|subject|participant|user|session|exercise|task|status"
    r"|flags?|marker|event|trigger|button|switch|batt[a-z]*|rssi|checksum|crc|notes?|comments?"
    r"|dt|delta|interval|accuracy|year|month|day|hours?|minutes?|^(fps|hz|rate)$"
)
_REPETITION = r"^((re)?repetition|reps?|trial)( (no|number|id|index))?$"


@lru_cache(maxsize=65536)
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
    last = [] if parts[-1:] == ["in"] and not axis_named(name) else parts[-1:]
    candidates = [*re.findall(r"[(\[]([^)\]]+)", name), " ".join(parts[-2:]), *last]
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


def names_status(name: str) -> bool:
    return _says(name, _TRACKER_REPORT) or _says(name, r"status|connected|flags?")


def names_other_vector(name: str) -> bool:
    """A quantity with axes that is no position, by its name without the axis: `gravity`, `h`."""
    return _says(
        name, r"grav[a-z]*|torque|moment|normal|dir(ection)?|bias|offset|gaze|d[vq]|^[efhn]$"
    )


def names_goal(name: str) -> bool:
    return _says(name, r"target|accuracy|delta|err(or)?|std|sd|cov[a-z]*")


def names_tracker_report(name: str) -> bool:
    """What a tracker says of its own working, beside the positions."""
    return _says(name, _TRACKER_REPORT)


def names_tracked_point(sensor: str) -> bool:
    """Whether a sensor's name is empty, or holds a number or a thing that trackers follow."""
    known = (_TRACKED, *_PLACES.values(), *_FINGERS.values(), *_JOINTS.values(), *_SIDES.values())
    return not sensor or _says(sensor, "|".join(known))


def kind_named(name: str) -> ChannelKind | None:
    return _meaning(name, _KINDS)


def axis_named(name: str) -> Axis | None:
    return _meaning(name, _AXES)


def without_axis(name: str) -> str:
    """What the columns of one vector share: `pos 1` for `Pos1_X`, and `t` for `Tx`."""
    axis = r"\b(|[a-z]|(?:acc|gyr|mag|pos|vel)[a-z]*?)[xyz]\b|\b(?:roll|pitch|yaw)\b"
    return " ".join(re.sub(axis, r"\1", words(_with_labels(name))).split())


def without_labels(name: str) -> str:
    """The name without brackets such as `(left)` or `[Sensor 2]`, which are no unit."""
    return BRACKETED.sub(lambda found: "" if _is_label(found[0]) else found[0], name)


def _with_labels(name: str) -> str:
    """As long as `name`, with the labels out of their brackets and other brackets blank."""
    return BRACKETED.sub(
        lambda found: f" {found[0][1:-1]} " if _is_label(found[0]) else " " * len(found[0]), name
    )


def _is_label(bracketed: str) -> bool:
    text = bracketed[1:-1]
    return (
        bool(re.fullmatch(r"[\w #]{4,}", text)) and not unit_of(text) and names_tracked_point(text)
    )


@lru_cache(maxsize=8192)
def channel_named(name: str) -> Channel | None:
    """The sensor that `name` describes, or None if the name says nothing that is known."""
    kind, axis, unit = kind_named(name), axis_named(name), unit_in(name)
    on_finger = _says(name, "|".join([*_FINGERS.values(), *_JOINTS.values(), _BEND]))
    if not kind and axis:
        kind = _KIND_BY_UNIT.get(unit or "")
        if not kind and not on_finger and (unit in ("deg", "rad") or _says(name, "angles?")):
            kind = "orientation"
    if not kind and on_finger:
        kind = "other" if axis else "bend"
    return channel_of_kind(name, kind) if kind else None


def channel_of_kind(name: str, kind: ChannelKind) -> Channel:
    finger, joint = _meaning(name, _FINGERS), _meaning(name, _JOINTS)
    if joint and not finger and (numbered := re.search(r"\b[1-5]\b", words(name))):
        finger = FINGERS[int(numbered[0]) - 1]
    axis, unit = axis_named(name), unit_in(name)
    if kind == "orientation" and _says(name, r"quat[a-z]*|q[wxyz]?"):
        unit = "quaternion"
    if _says(name, r"abd[a-z]*|spread|splay"):
        finger = joint = None
    sensor = sensor_named(name) if axis or kind not in ("bend", "gripper", "other") else None
    return Channel(
        name=name,
        kind=kind,
        unit=unit,
        finger=finger,
        joint=joint,
        axis=axis,
        sensor=sensor,
        place=None if finger else place_named(sensor or ""),
    )


def sensor_named(name: str) -> str | None:
    """What is left of a name without its quantity, axis and unit: `Sensor #1`, `left_wrist`."""
    name = _with_labels(name)
    found = find_words(name)
    spelt = " ".join(word.text for word in found)
    # Without an axis, a number after the quantity counts components, and not sensors.
    numbered = "" if axis_named(name) or _says(name, "q?w") else rf"|{_COMPONENT}"
    dropped = re.sub(
        rf"\b(?:{_MATRIX_CELL}|q [0-3]{numbered}|{_NOT_A_SENSOR})\b|(?<= )({_ANY_UNIT})$",
        lambda match: re.sub(r"\S", "-", match[0]),
        spelt,
    )
    kept = zip(found, (text[0] != "-" for text in dropped.split()), strict=True)
    stretches = [[word for word, _ in run] for keep, run in groupby(kept, itemgetter(1)) if keep]
    return " ".join(name[run[0].start : run[-1].end] for run in stretches) or None


def place_named(name: str) -> Place | None:
    return _meaning(name, _PLACES)


def side_named(name: str) -> Side | None:
    return _meaning(_with_labels(name), _SIDES)
