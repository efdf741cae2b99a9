from app.schemas import Input, Name, Output
from surehand.glove.device import Device


class DeviceInput(Input):
    name: Name
    reading: Device


class DeviceOutput(Output):
    id: str
    name: str
    built_in: bool
    reading: Device
