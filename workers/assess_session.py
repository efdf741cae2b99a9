"""Measure all of a session's recordings together, and score the result."""

from app.database import transaction
from app.jobs.leases import Lease
from app.queries import add
from app.recordings import service as recordings
from app.recordings.models import Assessment
from app.sessions.models import Session
from app.skill import scores
from app.tasks.models import Task
from surehand.glove.features import summarise
from surehand.glove.recording import Take
from surehand.motion.metric import values_of
from surehand.progress import Progress


def run(lease: Lease, _progress: Progress) -> None:
    with transaction() as db:
        session = db.get_one(Session, lease.target_id)
        analyses = [each.analysis for each in recordings.of_session(db, session) if each.analysis]
    takes = [Take(analysis.load_signals(), analysis.counted_spans) for analysis in analyses]
    summary = summarise(takes, left_handed=session.subject.left_handed) if takes else None
    with lease.finishing() as db:
        if summary is None:
            return
        assessment = Assessment(
            session_id=session.id,
            recording_analysis_ids=[analysis.id for analysis in analyses],
            left_handed=session.subject.left_handed,
            summary=summary,
            layout=summary.layout,
            metrics=summary.metrics,
            values=values_of(summary.metrics),
            unscorable=summary.unscorable,
        )
        add(db, assessment)
        scores.score_missing(db, db.get_one(Task, session.task_id), session_id=session.id)
