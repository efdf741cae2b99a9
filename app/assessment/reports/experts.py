"""The experts who did a session's task, and those of their figures that it can be set beside."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from uuid import UUID

from sqlalchemy import func, select

from app.assessment.measurements import service as measurements
from app.assessment.measurements.values import Measurement, Measurements
from app.core.database import Db
from app.glove.models import Assessment
from app.sessions.models import Session
from surehand.motion import Basis, are_alike, why_unlike
from surehand.skill import (
    LEAST_EXPERTS,
    OUTLINE,
    Departure,
    Example,
    ExpertRange,
    expert_range,
    find_departures,
)

# The latest sessions stand for the rest, so that a report takes no longer as the lab grows.
_SESSIONS_EACH, _MOST_SESSIONS, _MOST_OUTLINES = 5, 150, 15


@dataclass(frozen=True)
class Experts:
    sessions: dict[UUID, list[Measurements]]
    """By subject, the latest first."""

    def range_like(self, key: str, basis: Basis) -> ExpertRange | None:
        return expert_range(
            [figure.value for each in own if (figure := each.like(key, basis))][:_SESSIONS_EACH]
            for own in self.sessions.values()
        )

    def why_no_range(self, key: str, basis: Basis) -> str:
        having, reasons = set(), Counter[str]()
        for subject_id, own in self.sessions.items():
            for measurement in (each for session in own for each in session.counted()):
                for figure in measurement.figures(key)[-1:]:
                    having.add(subject_id)
                    reasons.update(filter(None, [why_unlike(key, basis, figure.basis)]))
        if len(having) < LEAST_EXPERTS or not reasons:
            return f"A range needs this figure from {LEAST_EXPERTS} experts, and has {len(having)}."
        return f"Yours and the experts' cannot be compared, because {reasons.most_common(1)[0][0]}."


def of_task(db: Db, task_id: UUID) -> Experts:
    """Every expert's latest session is taken before anyone's second latest, and so on."""
    latest_first = (Session.performed_on.desc(), Session.created_at.desc())
    turn = func.row_number().over(partition_by=Session.subject_id, order_by=latest_first)
    query = select(Session.id, Session.subject_id).filter_by(task_id=task_id, level="expert")
    chosen = dict(db.execute(query.order_by(turn, *latest_first).limit(_MOST_SESSIONS)).all())
    measured = measurements.of_sessions(db, Session.id.in_(chosen))
    sessions = defaultdict(list)
    for session_id, subject_id in chosen.items():
        if session_id in measured:
            sessions[subject_id].append(measured[session_id])
    return Experts(sessions)


def departures_of(
    db: Db, session: Session, assessment: Assessment, own: Measurement, experts: Experts
) -> list[Departure]:
    """From the outline of each other expert's latest session that was measured alike.

    In a whole attempt they mostly show when a step came, and tell a trainee nothing.
    """
    if own.why_not_compared(OUTLINE) or own.basis.covers == "attempt":
        return []
    latest = []
    for subject_id, sessions in experts.sessions.items():
        gloves = (each.glove for each in sessions if each.glove)
        sound = (glove for glove in gloves if not glove.why_not_compared(OUTLINE))
        like = [glove.id for glove in sound if are_alike(OUTLINE, own.basis, glove.basis)]
        latest += like[:1] if subject_id != session.subject_id else []
    query = select(Session.id, Session.subject_id, Assessment.summary).join(Assessment)
    rows = db.execute(query.where(Assessment.id.in_(latest[:_MOST_OUTLINES])).order_by(Session.id))
    examples = [
        Example(str(i), str(subject), "expert", None, summary) for i, subject, summary in rows
    ]
    return find_departures(assessment.summary, examples)
