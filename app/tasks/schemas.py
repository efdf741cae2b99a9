from uuid import UUID

from app.schemas import Input, Name, Named, Prose


class TaskInput(Input):
    name: Name
    description: Prose = ""


class TaskOutput(Named):
    description: str
    example_session_id: UUID | None


class ExampleChoice(Input):
    session_id: UUID | None
