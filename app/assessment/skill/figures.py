"""The paper's figures for one task and cohort, and one trainee over the task's experts."""

import math
from collections.abc import Sequence
from uuid import UUID

from sqlalchemy import select

from app.assessment.skill import candidates
from app.assessment.skill.candidates import Candidate
from app.assessment.skill.schemas import DatedSession, TaskFigures, TraineeFigures
from app.core.database import Db
from app.people.models import Subject
from app.people.subjects.schemas import SubjectName
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from surehand.glove import GloveSummary
from surehand.motion import are_alike
from surehand.skill import LEAST_EXPERTS, OUTLINE, Example, cohort_figures, overlay_on_experts

MOST_SESSIONS = 500


def of_task(db: Db, task: Task, *, cohorts: list[str], layout: str | None) -> TaskFigures:
    measured = [each for each in candidates.of_task(db, task.id, "glove") if each.scorable]
    chosen = [each for each in measured if not cohorts or each.subject.cohort in cohorts]
    layout = layout or candidates.most_used_layout(chosen)
    shown = candidates.measured_alike(chosen, layout)
    return TaskFigures(
        layout=layout,
        gloves=candidates.gloves_in_use(chosen),
        cohorts=sorted({each.subject.cohort for each in measured} - {""}),
        figures=cohort_figures(_examples(db, shown)),
        measured_otherwise=sum(each.layout == layout for each in chosen) - len(shown),
    )


def of_trainee(db: Db, task: Task, subject: Subject, *, session_id: UUID | None) -> TraineeFigures:
    """Their latest session unless another is named, over each other expert's latest like it."""
    measured = [each for each in candidates.of_task(db, task.id, "glove") if each.scorable]
    own = {each.session_id: each for each in measured if each.subject == subject}
    if session_id not in own:
        session_id = next(reversed(own), None)
    overlay, reason = None, "This person has no glove session of this task that could be measured."
    if session_id:
        latest = _experts_like(own[session_id], measured)
        overlay = overlay_on_experts(
            _examples(db, [own[session_id]])[0].summary, _examples(db, latest)
        )
        reason = (
            f"The experts' band takes {LEAST_EXPERTS} other experts who were measured like this "
            f"session, with the same device and working sensors. This task has {len(latest)}."
        )
    dates = db.execute(select(Session.id, Session.performed_on).where(Session.id.in_(own)))
    day = {row.id: row.performed_on for row in dates}
    return TraineeFigures(
        subject=SubjectName.model_validate(subject),
        left_handed=subject.left_handed,
        sessions=[DatedSession(id=each, performed_on=day[each]) for each in reversed(own)],
        session_id=session_id,
        overlay=overlay,
        reason=None if overlay else reason,
    )


def _experts_like(session: Candidate, measured: Sequence[Candidate]) -> list[Candidate]:
    """Each other expert's latest."""
    latest = {
        each.subject: each
        for each in measured
        if each.level == "expert"
        and each.subject != session.subject
        and each.glove
        and session.glove
        and are_alike(OUTLINE, each.glove.basis, session.glove.basis)
    }
    return list(latest.values())


def _examples(db: Db, sessions: Sequence[Candidate]) -> list[Example[GloveSummary]]:
    """Past `MOST_SESSIONS`, an even sample stands for the rest."""
    sample = sessions[:: max(1, math.ceil(len(sessions) / MOST_SESSIONS))]
    summaries = candidates.glove_summaries(db, sample)
    return [
        Example(
            str(each.session_id),
            each.subject.code,
            each.level,
            each.rating,
            summaries[each.session_id],
        )
        for each in sample
    ]
