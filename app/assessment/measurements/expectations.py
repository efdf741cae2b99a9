"""How long a whole attempt at a task is known to take, by which a part of one is told."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from sqlalchemy import bindparam, select, union_all

from app.core.database import Db
from app.glove.models import Assessment
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video.models import IS_SHOWN, Camera, Tracking, Video
from surehand.motion import Expectation, expectation_from

_SAMPLE = 40
_BY_AN_EXPERT = Session.level.is_not_distinct_from("expert")
_LATEST = (
    select(Session.id, _BY_AN_EXPERT.label("by_an_expert"))
    .where(Session.task_id == bindparam("task_id"), Session.binned_at.is_(None))
    .order_by(_BY_AN_EXPERT.desc(), Session.performed_on.desc(), Session.created_at.desc())
    .limit(_SAMPLE)
    .cte()
)
_WORN = (
    select(_LATEST, Assessment.showing["whole_s"].as_float())
    .join(Assessment, Assessment.session_id == _LATEST.c.id)
    .where(Assessment.current, Assessment.basis["covers"].as_string() == "attempt")
    .where(Assessment.showing["fault"].as_string().is_(None))
)
_FILMED = (
    select(_LATEST, Tracking.showing["whole_s"].as_float())
    .join(Video, Video.session_id == _LATEST.c.id)
    .join(Camera, Camera.id == Video.camera_id)
    .join(Tracking, IS_SHOWN)
    .where(Video.binned_at.is_(None))
    .where(Tracking.current, Tracking.showing["fault"].as_string().is_(None))
)
_TIMES = union_all(_WORN, _FILMED)


def of_tasks(db: Db, task_ids: Collection[UUID]) -> dict[UUID, Expectation]:
    """From each task's latest sessions, its experts' first, and each session's longest file."""
    if not task_ids:
        return {}
    counts = db.execute(select(Task.id, Task.stitches).where(Task.id.in_(task_ids))).all()
    return {task_id: _of_task(db, task_id, stitches) for task_id, stitches in counts}


def _of_task(db: Db, task_id: UUID, stitches: int | None) -> Expectation:
    longest_s: dict[tuple[UUID, bool], float] = defaultdict(float)
    for session_id, by_an_expert, whole_s in db.execute(_TIMES, {"task_id": task_id}):
        if whole_s:
            longest_s[session_id, by_an_expert] = max(whole_s, longest_s[session_id, by_an_expert])
    experts_s = [seconds for (_, by_an_expert), seconds in longest_s.items() if by_an_expert]
    return expectation_from(stitches, experts_s=experts_s, everyone_s=list(longest_s.values()))
