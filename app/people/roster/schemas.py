from typing import Literal

from pydantic import Field

from app.core.schemas import Output


class RosterChange(Output):
    field: str = Field(description="A field of a subject")
    before: str
    after: str


class RosterRow(Output):
    row: int = Field(description="As a spreadsheet numbers it")
    code: str
    name: str
    outcome: Literal["new", "changed", "unchanged", "error"]
    changes: list[RosterChange] = Field(description="For a new subject, all that the row gives")
    error: str | None


class RosterPreview(Output):
    fingerprint: str = Field(description="Stands for this file and the subjects as they are now")
    columns: dict[str, str] = Field(description="Each header that was read, and what it holds")
    ignored_columns: list[str]
    new: int
    changed: int
    unchanged: int
    errors: int = Field(description="Unless it is 0, nothing can be imported")
    rows: list[RosterRow]
