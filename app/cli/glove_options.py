"""Options that say which hand each sensor is on, and in what unit."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from surehand.errors import InputError

if TYPE_CHECKING:
    from surehand.glove import Device, ReadingQuestion, SensorSetting

_SENSORS = "by name or number, each with its place if known: 1:index,2:thumb,3:wrist"
LeftOption = Annotated[
    str | None,
    typer.Option("--left", metavar="SENSORS", help=f"The left hand's sensors, {_SENSORS}."),
]
RightOption = Annotated[
    str | None, typer.Option("--right", metavar="SENSORS", help="The right hand's sensors.")
]
UnitOption = Annotated[
    str | None, typer.Option("--unit", metavar="UNIT", help="Of positions: m, cm, mm or in.")
]


def chosen_device(
    file: Path,
    device: str | None,
    rate: float | None,
    *,
    left: str | None,
    right: str | None,
    unit: str | None,
) -> "Device | None":
    """The device that `--device` names, or the file's own, with the other options written in."""
    from surehand.glove import (
        LENGTH_UNITS_M,
        SensorSetting,
        load_device,
        preview_reading,
        sensor_settings,
        set_sensors,
        unit_of,
    )

    chosen = load_device(device) if device else None
    if not (left or right or unit):
        return chosen
    chosen = chosen or preview_reading(file, name=file.name, rate_hz=rate).device
    settings = _on_hand("left", left, chosen) + _on_hand("right", right, chosen)
    names = [setting.name for setting in settings]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{twice[0]} is given twice. Name each sensor once, in --left or --right.")
    if unit:
        if unit_of(unit) not in LENGTH_UNITS_M:
            raise InputError(f"--unit {unit} is not a length. Give m, cm, mm or in.")
        if not any(channel.kind == "position" for channel in chosen.channels):
            raise InputError(f"{file.name} has no positions for --unit. Leave it out.")
        every = sensor_settings(chosen.channels)
        settings += [SensorSetting(name=each.name, unit=unit_of(unit)) for each in every]
    return set_sensors(chosen, settings)


def _on_hand(side: str, text: str | None, device: "Device") -> list["SensorSetting"]:
    from surehand.glove import FINGERS, PLACES, SensorSetting, find_sensor

    places = (*PLACES, *FINGERS)
    settings = []
    for item in text.split(",") if text else ():
        label, _, place = item.rpartition(":")
        place = place.strip().lower()
        if place not in places or not label:
            # A sensor's own name may hold colons, as a Bluetooth address does.
            if item.count(":") == 1 and place.isalpha():
                raise InputError(f"--{side} {item}: the place must be one of {', '.join(places)}.")
            label, place = item, ""
        name = find_sensor(label, device.channels)
        settings.append(
            SensorSetting.model_validate({"name": name, "side": side, "place": place or None})
        )
    return settings


def with_remedy(question: "ReadingQuestion") -> str:
    """The question, with the options that answer it."""
    if question.topic == "unit":
        return f"{question.message} Use --unit, such as --unit {question.sensors[0].unit}."
    if question.topic != "hands":
        return f"{question.message} Use --rate or --device."
    hands = {
        side: ",".join(each.name or "unnamed" for each in question.sensors if each.side == side)
        for side in ("left", "right")
    }
    example = " ".join(f'--{side} "{names}"' for side, names in hands.items() if names)
    return f"{question.message} Use --left and --right, such as {example}."
