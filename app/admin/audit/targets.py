"""Names for the ids in audit events. They are looked up on reading, so they go with the record."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import select

from app.admin.audit.schemas import AuditTarget
from app.assessment.progress.models import PassMark
from app.assessment.skill.models import SkillModel
from app.core.audit.models import AuditEvent
from app.core.columns import Record
from app.core.database import Db
from app.glove.models import Recording, SavedDevice
from app.people.models import Account, Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.training.checkpoints.models import Checkpoint
from app.training.datasets.models import Dataset
from app.training.pretraining.models import Pretraining
from app.training.refinements.models import Refinement
from app.video.detectors.models import Detector
from app.video.models import Camera, Video

_NAME_AND_PAGE: dict[type[Record], Callable[[Any], tuple[str, str]]] = {
    Account: lambda row: (row.name, "/accounts"),
    Subject: lambda row: (row.code, f"/subjects/{row.id}"),
    Task: lambda row: (row.name, f"/tasks/{row.id}"),
    PassMark: lambda row: (f"version {row.version}", f"/tasks/{row.task_id}"),
    Session: lambda row: (
        f"{row.subject.code}, {row.task.name}, {row.performed_on}",
        f"/sessions/{row.id}",
    ),
    Recording: lambda row: (row.name, f"/sessions/{row.session_id}"),
    Video: lambda row: (row.name, f"/sessions/{row.session_id}"),
    SkillModel: lambda row: (f"{row.task.name}, version {row.version}", f"/skill-models/{row.id}"),
    Camera: lambda row: (row.name, f"/cameras/{row.id}"),
    SavedDevice: lambda row: (row.name, f"/devices/{row.id}"),
    Detector: lambda row: (row.name, "/detectors"),
    Checkpoint: lambda row: (row.name, "/pre-training"),
    Refinement: lambda row: (row.camera.name, f"/refinements/{row.id}"),
    Dataset: lambda row: (row.name, f"/datasets/{row.id}"),
    Pretraining: lambda row: (row.name, "/pre-training"),
}


def look_up(db: Db, events: Sequence[AuditEvent]) -> dict[UUID | None, AuditTarget]:
    """Those of the events' targets that still exist outside the bin, by id."""
    ids = defaultdict(list)
    for event in events:
        ids[event.action.partition(".")[0]].append(event.target_id)
    found: dict[UUID | None, AuditTarget] = {}
    for table, describe in _NAME_AND_PAGE.items():
        if wanted := ids[table.__tablename__]:
            for row in db.scalars(select(table).where(table.id.in_(wanted))):
                name, page = describe(row)
                found[row.id] = AuditTarget(name=name, page=page)
    return found
