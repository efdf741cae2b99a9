"""What a record says, in a column of its own, of one piece of work on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from app.core.database import Db
from app.core.jobs.models import JobKind

Need = Literal["met", "now", "later", "failed"]
"""What is needed `later` waits its turn in the background. What `failed` waits for a person."""


@dataclass(frozen=True)
class JobChange:
    """A job was given up, or is tried again. One that succeeds saves its own result."""

    kind: JobKind
    target_id: UUID
    variant: str
    state: Literal["failed", "cancelled", "queued"]

    @property
    def need(self) -> Need:
        return "now" if self.state == "queued" else "failed"


LISTENERS: dict[JobKind, Callable[[Db, JobChange], None]] = {}
"""`app.main` registers one for each kind of job whose record has a need."""


def tell_record(db: Db, change: JobChange) -> None:
    """Call it before the job's row changes: a record is always locked before its jobs."""
    if listener := LISTENERS.get(change.kind):
        listener(db, change)
