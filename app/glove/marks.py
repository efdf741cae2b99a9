"""An educator's marked repetitions, which outlive a new reading of the same file."""

from sqlalchemy import select

from app.core.database import Db, lock
from app.glove.models import Recording, RecordingAnalysis


def carry_over(db: Db, recording: Recording, analysis: RecordingAnalysis) -> None:
    """Give a new analysis the latest marks that were made on its clock, if there are any."""
    lock(db, recording)
    duration_s, sample_s = analysis.reading.duration_s, 1 / analysis.reading.rate_hz
    marked = select(RecordingAnalysis).filter_by(recording_id=recording.id, edited=True)
    for earlier in db.scalars(marked.order_by(RecordingAnalysis.created_at.desc())).all():
        if abs(earlier.reading.duration_s - duration_s) <= sample_s:
            analysis.edited = True
            analysis.trim = earlier.trim
            analysis.repetitions = [
                each.model_copy(update={"end_s": min(each.end_s, duration_s)})
                for each in earlier.repetitions
                if each.start_s < duration_s
            ]
            return
