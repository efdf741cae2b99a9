from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import Field

from app.core.jobs.models import Queue
from app.core.jobs.schemas import JobOutput
from app.core.schemas import Output


class WorkerStatus(Output):
    id: UUID
    host: str
    queue: Queue
    slots: int
    version: str
    seen_at: datetime
    alive: bool
    jobs: list[JobOutput] = Field(description="Those that it was running when last seen")


class QueueStatus(Output):
    name: Queue
    workers: int
    waiting: int
    running: int
    failed: int
    oldest_wait_s: float | None


class DiskStatus(Output):
    total_bytes: int
    free_bytes: int
    stored_bytes: int = Field(description="The size of the lab's files")


class DatabaseStatus(Output):
    kind: Literal["sqlite", "postgresql"]
    version: str
    size_bytes: int


class BrokerStatus(Output):
    kind: Literal["local", "redis"]
    reachable: bool


class Status(Output):
    version: str
    checked_at: datetime
    warnings: list[str] = Field(description="Empty when all is well")
    workers: list[WorkerStatus]
    queues: list[QueueStatus]
    disk: DiskStatus
    database: DatabaseStatus
    broker: BrokerStatus
    last_backup_at: datetime | None
