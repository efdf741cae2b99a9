"""The bases and field types of the API's bodies."""

from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("text must not contain a NUL character")
    return text


Storable = AfterValidator(_without_nul)
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255), Storable
]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=255), Storable]
Email = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, to_lower=True, max_length=255, pattern=r"^\s*[^@\s]+@[^@\s]+\s*$"
    ),
    Storable,
]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000), Storable]


class Input(BaseModel):
    """A request's body. A misspelt field is refused, since ignoring it would lose its value."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Edit(Input):
    revision: int = Field(description="As last read. If it has changed since, the edit is refused")


class Output(BaseModel):
    model_config = ConfigDict(
        from_attributes=True, json_schema_serialization_defaults_required=True
    )


class Named(Output):
    id: UUID
    name: str
