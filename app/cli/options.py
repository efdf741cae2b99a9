"""Turning a command's options into one of the library's checked values."""

from typing import TypeVar

from pydantic import ValidationError

from surehand.errors import InputError
from surehand.values import Value

Checked = TypeVar("Checked", bound=Value)


def checked(kind: type[Checked], **options: object) -> Checked:
    """An option that is None takes the value's own default."""
    try:
        return kind.model_validate({key: v for key, v in options.items() if v is not None})
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).replace("_", " ")
        raise InputError(f"Bad {name} ({first['input']}): {first['msg']}.") from error
