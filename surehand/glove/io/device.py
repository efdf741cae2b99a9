"""How to read one glove's files."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationError, model_validator

from surehand.errors import InputError
from surehand.glove.channels import AXES, PAPER_CHANNELS, Channel, ChannelKind, Finger, Place, Side
from surehand.values import Value

ColumnRole = Literal["time", "channel", "repetition", "ignored"]
TimeUnit = Literal["s", "ms", "us", "ns", "samples"]
MIN_RATE_HZ = 0.5
MAX_RATE_HZ = 20_000


class DeviceColumn(Value):
    name: str
    """The column's header, or `column_N` in a file without one."""
    role: ColumnRole
    """A `repetition` column is 0 or empty at rest, and keeps one value through a repetition."""
    channel: Channel | None = None
    """What the column measures. Needed for the role `channel`; an ignored sensor may keep it."""


class Device(Value):
    version: Literal[1] = 1
    columns: tuple[DeviceColumn, ...]
    time_unit: TimeUnit | None = None
    """Of the last time column; any before it hold the next larger units, as in h, min, s.
    `samples` is a counter, which needs a rate. None leaves the unit to each file."""
    rate_hz: Annotated[float, Field(ge=MIN_RATE_HZ, le=MAX_RATE_HZ)] | None = None
    """Used when the file has no clock."""
    one_repetition_per_file: bool = False

    @property
    def channels(self) -> tuple[Channel, ...]:
        return tuple(c.channel for c in self.columns if c.role == "channel" and c.channel)

    def positions(self, role: ColumnRole) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.role == role]

    @model_validator(mode="after")
    def _can_be_read(self) -> Self:
        names = [channel.name for channel in self.channels]
        if len(names) < len(self.positions("channel")):
            raise ValueError("every column with the role channel needs a channel")
        if not names:
            raise ValueError("at least one column must be a channel")
        if len(set(names)) < len(names):
            raise ValueError("two channels have the same name")
        if len(self.positions("repetition")) > 1:
            raise ValueError("only one column can mark repetitions")
        if len(self.positions("time")) > (3 if self.time_unit == "s" else 4):
            raise ValueError("time takes at most an hour, a minute, a second and a fraction")
        return self


class BuiltInDevice(Value):
    name: str
    device: Device


class SensorSetting(Value):
    """One physical sensor: the channels whose `sensor` is `name`."""

    name: str | None
    side: Side | None = None
    place: Place | Finger | None = None
    """A finger is its channels' `finger`, and anything else their `place`."""
    unit: str | None = None
    """Of its position channels: m, cm, mm or in."""


class ReadingQuestion(Value):
    topic: Literal["rate", "time_unit", "hands", "unit"]
    """A rate answers the first two, and a device's `time_unit` the second. The last two are
    answered by the `side` and the `unit` of a device's channels."""
    message: str
    required: bool = True
    """False where the file can be read without the answer, and gives fewer figures."""
    sensors: tuple[SensorSetting, ...] = ()
    """Those that are asked about, each with a proposed answer for the user to confirm."""


class ReadingPreview(Value):
    header: tuple[str, ...]
    first_rows: tuple[tuple[str, ...], ...]
    device: Device
    """One column for each of `header`, in the same order."""
    rows: int
    rate_hz: float | None
    warnings: tuple[str, ...]
    questions: tuple[ReadingQuestion, ...]
    """The file can be read once none is required."""


def _columns(channels: Iterable[Channel]) -> tuple[DeviceColumn, ...]:
    return tuple(DeviceColumn(name=c.name, role="channel", channel=c) for c in channels)


def _jigsaws_arm(part: str, side: Side) -> Iterator[Channel]:
    prefix = f"{part}_{side}"
    channel = partial(
        Channel, side=side, sensor=prefix, place="hand" if part == "control" else None
    )

    def vector(name: str, kind: ChannelKind, unit: str) -> Iterator[Channel]:
        for axis in AXES:
            yield channel(name=f"{prefix}_{name}_{axis}", kind=kind, unit=unit, axis=axis)

    yield from vector("position", "position", "m")
    for cell in ("11", "12", "13", "21", "22", "23", "31", "32", "33"):
        yield channel(name=f"{prefix}_rotation_{cell}", kind="orientation")
    yield from vector("velocity", "velocity", "m/s")
    yield from vector("angular_velocity", "gyroscope", "rad/s")
    yield channel(name=f"{prefix}_gripper", kind="gripper", unit="rad")


_SIDES: tuple[Side, ...] = ("left", "right")

BUILT_IN_DEVICES: dict[str, BuiltInDevice] = {
    "hiteg": BuiltInDevice(
        name="HITEG glove (20 sensors)",
        device=Device(columns=(DeviceColumn(name="time", role="time"), *_columns(PAPER_CHANNELS))),
    ),
    "jigsaws": BuiltInDevice(
        name="JIGSAWS (da Vinci kinematics)",
        device=Device(
            columns=_columns(
                channel
                for part in ("control", "tool")
                for side in _SIDES
                for channel in _jigsaws_arm(part, side)
            ),
            rate_hz=30,
            one_repetition_per_file=True,
        ),
    ),
}


def load_device(key_or_path: str) -> Device:
    """A built-in device by its key, or the device in a JSON file."""
    if key_or_path in BUILT_IN_DEVICES:
        return BUILT_IN_DEVICES[key_or_path].device
    path = Path(key_or_path)
    if not path.is_file():
        raise InputError(
            f"There is no device {key_or_path}. "
            f"Give a device's JSON file, or one of {', '.join(BUILT_IN_DEVICES)}."
        )
    try:
        return Device.model_validate_json(path.read_bytes())
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(map(str, fault["loc"])) or "the file"
        raise InputError(f"{path.name} is not a device. Check {where}: {fault['msg']}.") from error
