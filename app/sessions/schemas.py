from datetime import date
from uuid import UUID

from pydantic import Field

from app.core.schemas import Edit, Input, Named, Output
from app.people.models import Level
from app.people.subjects.schemas import SubjectName
from app.sessions.models import SessionKind, SessionStatus


class SessionInput(Input):
    subject_id: UUID
    task_id: UUID
    performed_on: date = Field(default_factory=date.today)
    kind: SessionKind = "practice"
    level: Level | None = Field(None, description="If left out, the subject's present level")


class SessionEdit(SessionInput, Edit):
    pass


class SessionOutput(Output):
    id: UUID
    revision: int
    self_recorded: bool
    subject: SubjectName
    task: Named
    performed_on: date
    kind: SessionKind
    level: Level | None
    status: SessionStatus


class AttachmentOutput(Named):
    session_id: UUID
    size: int
    sha256: str
