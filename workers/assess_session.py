"""Measure a session's recordings as one attempt, and score the result."""

from collections.abc import Sequence

from app.assessment.skill import scores
from app.core.database import transaction
from app.core.jobs.leases import Lease
from app.core.queries import add
from app.glove import service as recordings
from app.glove.models import Assessment, Recording, RecordingAnalysis
from app.glove.values import READING_VERSION, CountedRecording
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from surehand.glove import MarkedRecording, find_repetitions, measure_attempt
from surehand.motion import values_of
from surehand.progress import Progress


def run(lease: Lease, _progress: Progress) -> None:
    with transaction() as db:
        session = db.get_one(Session, lease.target_id)
        analyses = _distinct_analyses(recordings.of_session(db, session))
    assessment = _assess(session, analyses) if analyses else None
    with lease.finishing(holding=(Session, session.id)) as db:
        db.get_one(Session, session.id).assessment_need = "met"
        if assessment:
            add(db, assessment)
            scores.score_missing(db, db.get_one(Task, session.task_id), session_id=session.id)


def _distinct_analyses(files: Sequence[Recording]) -> list[RecordingAnalysis]:
    """In their order of upload. A file that was sent twice counts once."""
    first: dict[str, RecordingAnalysis] = {}
    for file in sorted(files, key=lambda each: each.created_at):
        if file.analysis:
            first.setdefault(file.sha256, file.analysis)
    return list(first.values())


def _assess(session: Session, analyses: list[RecordingAnalysis]) -> Assessment:
    task, left_handed = session.task, session.subject.left_handed
    measured = measure_attempt(
        [_marked(analysis, task) for analysis in analyses],
        left_handed=left_handed,
        form=task.attempt,
        stitches=task.stitches,
    )
    summary = measured.summary
    return Assessment(
        session_id=session.id,
        recording_analysis_ids=[analysis.id for analysis in analyses],
        left_handed=left_handed,
        summary=summary,
        showing=measured.showing,
        counted=[
            CountedRecording(
                recording_id=analyses[each.place].recording_id, span_s=each.span, parts=each.parts
            )
            for each in measured.counted
        ],
        basis=summary.basis,
        layout=summary.layout,
        metrics=summary.metrics,
        values=values_of(summary.metrics),
        unscorable=summary.unscorable,
    )


def _marked(analysis: RecordingAnalysis, task: Task) -> MarkedRecording:
    signals = analysis.load_signals()
    if not analysis.edited and (analysis.form, analysis.version) != (task.attempt, READING_VERSION):
        # It waits to be read again, and what was found in it then must not be relied on now.
        return MarkedRecording(signals, find_repetitions(signals, task.attempt))
    trim = (analysis.trim.start_s, analysis.trim.end_s) if analysis.trim else None
    return MarkedRecording(signals, analysis.counted_spans, by_hand=analysis.edited, trim=trim)
