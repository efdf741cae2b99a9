from datetime import datetime
from uuid import UUID

from app.core.jobs.models import JobKind, JobState
from app.core.schemas import Output


class JobOutput(Output):
    id: UUID
    kind: JobKind
    target_id: UUID
    session_id: UUID | None
    state: JobState
    progress: float
    error: str | None
    queued_at: datetime
