"""Options that several commands share, and the checks of what is given for them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from surehand.errors import InputError

if TYPE_CHECKING:
    from surehand.values import Value

Checked = TypeVar("Checked", bound="Value")

RateOption = Annotated[
    float | None,
    typer.Option("--rate", metavar="HZ", help="Sampling rate of a file with no clock."),
]
DeviceOption = Annotated[
    str | None,
    typer.Option("--device", metavar="FILE", help="A device's JSON file, or hiteg or jigsaws."),
]
WeightsOption = Annotated[
    Path | None,
    typer.Option(help="A refined detector, or an ultralytics .pt file. Default: the starter."),
]
StitchesOption = Annotated[
    int | None, typer.Option(min=1, max=200, help="Find exactly so many. Default: count them.")
]
BackboneOption = Annotated[
    Path | None,
    typer.Option(exists=True, help="The teacher's backbone, instead of downloading it."),
]

_OPTION_OF_FIELD = {
    "colours": "colour",
    "input_size": "size",
    "start_s": "start",
    "end_s": "end",
    "stitches_s": "stitch",
}


def checked(kind: type[Checked], **fields: object) -> Checked:
    """One of the library's values, in which an option that is None leaves the default."""
    from pydantic import ValidationError

    try:
        return kind.model_validate({key: v for key, v in fields.items() if v is not None})
    except ValidationError as error:
        first = error.errors()[0]
        if not first["loc"]:
            raise InputError(f"The options conflict: {first['ctx']['error']}.") from error
        field = str(first["loc"][0])
        option = _OPTION_OF_FIELD.get(field, field.replace("_", "-"))
        raise InputError(f"--{option} {first['input']}: {first['msg']}.") from error


def model_cache() -> Path:
    """Where converted detectors are kept from one command to the next."""
    from platformdirs import user_cache_path

    return user_cache_path("surehand")


def check_output(out: Path, inputs: list[Path]) -> None:
    """Refuse before the long work, and never write over what it reads."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"{out} cannot be written. Name a file in a folder that exists.")
    if out.exists() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out} is also an input. Write to another name.")
