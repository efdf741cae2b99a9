"""Read a glove file, find its repetitions, and check its sensors."""

from app.core.database import transaction
from app.core.files import store
from app.core.jobs.leases import Lease
from app.glove import marks, service
from app.glove.devices.matching import read_by_device
from app.glove.models import Recording, RecordingAnalysis
from app.glove.values import Reading, Repetition
from app.sessions.models import Session
from surehand.glove import check_quality, find_repetitions, save_recording
from surehand.progress import Progress


def run(lease: Lease, progress: Progress) -> None:
    row, recording = read_by_device(lease)
    progress(0.5)
    with transaction() as db:
        form = db.get_one(Session, row.session_id).task.attempt
    analysis = RecordingAnalysis(
        device=row.device,
        form=form,
        reading=Reading(
            rows=len(recording.time_s),
            rate_hz=recording.rate_hz,
            duration_s=recording.time_s[-1],
            channels=list(recording.channels),
            warnings=list(recording.warnings),
            findings=check_quality(recording),
        ),
        repetitions=[
            Repetition(start_s=start_s, end_s=end_s)
            for start_s, end_s in find_repetitions(recording, form)
        ],
    )
    with store.draft() as path:
        save_recording(recording, path)
        analysis.signals = store.keep(path, owner_id=row.id)
    with lease.finishing(holding=(Session, row.session_id)) as db:
        row = db.get_one(Recording, row.id)
        marks.carry_over(db, row, analysis)
        row.reading_need = "met"
        service.save_analysis(db, row, analysis)
