"""Matching a saved device's columns to those of one file."""

from surehand.errors import InputError
from surehand.glove.channels import Channel
from surehand.glove.column_names import channel_named
from surehand.glove.io.device import Device, DeviceColumn
from surehand.glove.io.table import Table


def applies_to(device: Device, table: Table, proposed: list[DeviceColumn]) -> bool:
    """Whether the file is surely the device's: it has all its channels, and no other sensor.

    Without names, that takes a device made from such a file, as wide, with its clock in place.
    """
    own = {column.name.casefold(): column for column in device.columns}
    names = {column.name.casefold() for column in proposed}
    if not table.has_names:
        roles = [(c.role, own[c.name].role) for c in proposed if c.name in own]
        return (
            names == set(own)
            and ("time", "channel") not in roles
            and (not device.positions("time") or any(role == "time" for role, _ in roles))
        )
    needed = {name for name, column in own.items() if column.role == "channel"}
    return needed <= names and all(c.name.casefold() in own for c in proposed if c.channel)


def ignored_channels(device: Device, proposed: list[DeviceColumn]) -> tuple[Channel, ...]:
    """The sensors that the device ignores: as it keeps them, or else as the header has them."""
    in_header = {column.name.casefold(): column.channel for column in proposed}
    return tuple(
        channel
        for column in device.columns
        if column.role == "ignored"
        and (
            channel := column.channel
            or in_header.get(column.name.casefold(), channel_named(column.name))
        )
    )


def fit_device(device: Device, table: Table, proposed: list[DeviceColumn], *, name: str) -> Device:
    """The device with one column for each of the table's, in the table's order.

    Columns are matched by name or by the sensor that they name, and by position only where
    the file's names say nothing against it.
    """
    places = _by_name(device, proposed) if table.has_names else {}
    if missing := [index for index in device.positions("channel") if index not in places]:
        if table.has_names and (
            len(missing) < len(device.channels) or any(_sensor(c.channel) for c in proposed)
        ):
            raise InputError(
                f"{name} has no column {device.columns[missing[0]].name}, which this device "
                "needs. Choose the device that made the file, or set up a new one."
            )
        places = _by_position(device, proposed, name)
        if table.has_names:
            table.warnings.append("The columns have other names than the device's: read in order.")

    taken = {place: device.columns[index] for index, place in places.items()}
    # A file may have a clock or marks that the device does not know, but not in place of its own.
    settled = {"channel", *(column.role for column in taken.values())}
    columns = [
        taken[place].model_copy(update={"name": column.name})
        if place in taken
        else DeviceColumn(
            name=column.name, role="ignored" if column.role in settled else column.role
        )
        for place, column in enumerate(proposed)
    ]
    for column, form in zip(columns, table.formats, strict=True):
        if form.kind == "text" and column.role in ("time", "channel"):
            raise InputError(
                f"The column {column.name} of {name} holds text, so it cannot be a {column.role} "
                "column. Ignore it, or choose another device."
            )
    unit = device.time_unit if "time" in settled else None
    return device.model_copy(update={"columns": tuple(columns), "time_unit": unit})


def _sensor(channel: Channel | None) -> Channel | None:
    """What tells the sensor from the others, whatever it is called."""
    if channel and (channel.finger or channel.axis):
        return channel.model_copy(update={"name": "", "unit": None, "sensor": None, "place": None})
    return None


def _by_name(device: Device, proposed: list[DeviceColumn]) -> dict[int, int]:
    names = {column.name.casefold(): place for place, column in enumerate(proposed)}
    exact = {column.name: place for place, column in enumerate(proposed)}
    places = {
        index: exact.get(column.name, names[column.name.casefold()])
        for index, column in enumerate(device.columns)
        if column.name.casefold() in names
    }
    sensors = [_sensor(column.channel) for column in proposed]
    for index in device.positions("channel"):
        channel = device.columns[index].channel
        if channel and index not in places and (sensor := _sensor(channel)) in sensors and sensor:
            place = sensors.index(sensor)
            found = proposed[place].channel
            same_unit = found is not None and channel.unit in (None, found.unit)
            same_place = found is not None and channel.place in (None, found.place)
            if (
                sensors.count(sensor) == 1
                and same_unit
                and same_place
                and place not in places.values()
            ):
                places[index] = place
    return places


def _by_position(device: Device, proposed: list[DeviceColumn], name: str) -> dict[int, int]:
    if len(proposed) == len(device.columns):
        return {index: index for index in range(len(proposed))}
    wanted = device.positions("channel")
    found = [place for place, column in enumerate(proposed) if column.role == "channel"]
    if len(found) != len(wanted):
        raise InputError(
            f"{name} has {len(found)} channels and this device has {len(wanted)}. "
            "Choose the device that made the file, or set up a new one."
        )
    return dict(zip(wanted, found, strict=True))
