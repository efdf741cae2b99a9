from datetime import datetime
from uuid import UUID

from pydantic import Field

from app.core.schemas import Named, Output
from app.people.subjects.schemas import SubjectName


class AuditTarget(Output):
    name: str
    page: str = Field(description="The path of the page that shows it")


class AuditEventOutput(Output):
    id: UUID
    created_at: datetime
    actor: Named | None = Field(description="Null for a stranger, or an account since erased")
    action: str
    target_id: UUID | None = Field(description="Null for a sign-in to an address with no account")
    target: AuditTarget | None = Field(None, description="Null if it is in the bin, or gone")
    former_subject: SubjectName | None
