"""Scores are stored, each with its model and analyses, so that none changes silently."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from uuid import UUID

from sqlalchemy import ColumnElement, Row, Select, case, null, select
from sqlalchemy.orm import InstrumentedAttribute

from app.assessment.measurements import service as measurements
from app.assessment.measurements.values import Measurements
from app.assessment.skill.models import Score, SkillModel
from app.core.database import Db, lock
from app.glove.models import Assessment
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video.models import Tracking, Video
from surehand.skill import BEST_INFORMED_FIRST, SkillScore, combine_summaries, score_session

_RANK = case(
    {kind: rank for rank, kind in enumerate(BEST_INFORMED_FIRST)}, value=SkillModel.input_kind
)


def active_models(db: Db, task_id: UUID) -> Sequence[SkillModel]:
    """At most one for each kind of input, the best informed first."""
    query = select(SkillModel).where(SkillModel.task_id == task_id, SkillModel.active)
    return db.scalars(query.order_by(_RANK)).all()


def of_session(db: Db, session_id: UUID, measured: Measurements) -> list[tuple[UUID, SkillScore]]:
    """Each active model's id and score. The first counts: the best informed that has a number."""
    return _results(db, {session_id: measured}, Session.id == session_id).get(session_id, [])


def active_scores(db: Db, session_ids: Sequence[UUID]) -> dict[UUID, SkillScore]:
    which = Session.id.in_(session_ids)
    results = _results(db, measurements.of_sessions(db, which), which)
    return {session_id: given[0][1] for session_id, given in results.items()}


def active_values(
    db: Db, measured: Mapping[UUID, Measurements], *which: ColumnElement[bool]
) -> dict[UUID, tuple[float, UUID]]:
    """By session: the number that its report shows, and the model that gave it."""
    values: dict[UUID, tuple[float, UUID]] = {}
    for row, incomplete in _in_force(db, measured, which, Score.value):
        if row.value is not None and not incomplete:
            values.setdefault(row.session_id, (row.value, row.model_id))
    return values


def _results(
    db: Db, measured: Mapping[UUID, Measurements], *which: ColumnElement[bool]
) -> dict[UUID, list[tuple[UUID, SkillScore]]]:
    results = defaultdict(list)
    for row, incomplete in _in_force(db, measured, which, Score.result):
        result: SkillScore = row.result
        if incomplete:
            result = result.withholding(incomplete)
        results[row.session_id].append((row.model_id, result))
    for given in results.values():
        given.sort(key=lambda each: each[1].value is None)
    return results


def _in_force(
    db: Db,
    measured: Mapping[UUID, Measurements],
    which: Sequence[ColumnElement[bool]],
    column: InstrumentedAttribute[Any],
) -> Iterator[tuple[Row[*tuple[Any, ...]], str | None]]:
    """The active models' scores of the files that count, the best informed first.

    Each comes with the reason why one of those files is incomplete, which can change after scoring.
    """
    query = (
        select(Score.session_id, Score.model_id, Score.assessment_id, Score.tracking_id, column)
        .select_from(Session)
        .join(Score, Score.session_id == Session.id)
        .join(SkillModel, SkillModel.id == Score.model_id)
        .where(*which, SkillModel.active, SkillModel.task_id == Session.task_id)
        .order_by(_RANK)
    )
    for row in db.execute(query):
        own = measured.get(row.session_id)
        counted = {each.id: each for each in own.counted()} if own else {}
        used = [counted.get(each) for each in (row.assessment_id, row.tracking_id) if each]
        if all(used):
            yield row, next((each.incomplete for each in used if each and each.incomplete), None)


def score_missing(db: Db, task: Task, *, session_id: UUID | None = None, most: int = 100) -> int:
    """Give up to `most` of the scores that each active model owes, and return how many."""
    # With the lock, an analysis saved during an activation is seen by one side or the other.
    lock(db, task)
    count = 0
    for model in active_models(db, task.id):
        query = _unscored(model)
        if session_id:
            query = query.where(Session.id == session_id)
        for row in db.execute(query.limit(most)).all():
            owner_id, subject_id, assessment_id, glove, tracking, camera_id, filmed_by = row
            assert model.fitted, "Only a trained model is activated."
            video = None
            if tracking:
                view = measurements.view_of(camera_id, unit=tracking.unit, filmed_by=filmed_by)
                video = tracking.summary(view)
            result = score_session(
                model.fitted, combine_summaries(glove, video), subject=str(subject_id)
            )
            db.add(
                Score(
                    session_id=owner_id,
                    assessment_id=assessment_id,
                    tracking_id=tracking.id if tracking else None,
                    model_id=model.id,
                    result=result,
                    value=result.value,
                )
            )
            count += 1
    return count


def _unscored(model: SkillModel) -> Select[*tuple[Any, ...]]:
    """Every video counts, under each detector that tracked it. So the score is already there when
    a camera changes its detector, or when a session's first video goes to the bin."""
    query: Select[*tuple[Any, ...]] = select(Session.id, Session.subject_id).select_from(Session)
    scored = select(Score).where(Score.session_id == Session.id, Score.model_id == model.id)
    if model.input_kind == "video":
        query = query.add_columns(null(), null())
    else:
        query = query.add_columns(Assessment.id, Assessment.summary)
        query = query.join(Assessment, (Assessment.session_id == Session.id) & Assessment.current)
        scored = scored.where(Score.assessment_id == Assessment.id)
    if model.input_kind == "glove":
        query = query.add_columns(null(), null(), null())
    else:
        query = query.add_columns(Tracking, Video.camera_id, measurements.FILMED_BY)
        query = query.join(Video, Video.session_id == Session.id)
        query = query.join(Tracking, (Tracking.video_id == Video.id) & Tracking.current)
        scored = scored.where(Score.tracking_id == Tracking.id)
    return query.where(Session.task_id == model.task_id, ~scored.exists())
