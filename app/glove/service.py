from collections.abc import Sequence
from itertools import pairwise

from sqlalchemy import Select, select
from sqlalchemy.orm import selectinload

from app.core.audit import service as audit
from app.core.database import Db, hold, lock
from app.core.errors import ConflictError
from app.core.files import store
from app.core.queries import add, retire
from app.core.settings import settings
from app.core.uploads.service import ReceivedFile, check_size
from app.glove import needs
from app.glove.devices import matching
from app.glove.devices.schemas import DeviceOutput
from app.glove.models import Recording, RecordingAnalysis
from app.glove.schemas import RepetitionsEdit
from app.glove.values import Repetition
from app.people.models import Account
from app.sessions.access import visible_session_ids
from app.sessions.models import Session
from surehand.errors import InputError


def visible_recordings(caller: Account) -> Select[Recording]:
    return select(Recording).where(Recording.session_id.in_(visible_session_ids(caller)))


def of_session(db: Db, session: Session) -> Sequence[Recording]:
    query = select(Recording).where(Recording.session_id == session.id)
    return db.scalars(
        query.order_by(Recording.name, Recording.created_at).options(
            selectinload(Recording.analysis)
        )
    ).all()


def attach(
    db: Db, session: Session, file: ReceivedFile, *, device: DeviceOutput | None
) -> Recording:
    check_size(file.name, file.path.stat().st_size, settings().max_recording_size)
    original = store.keep(file.path, owner_id=file.id)
    recording = add(db, Recording(id=file.id, session=session, name=file.name, original=original))
    matching.use(recording, device, chosen=device is not None)
    needs.need_reading(db, recording)
    return recording


def save_analysis(db: Db, recording: Recording, analysis: RecordingAnalysis) -> None:
    retire(db, RecordingAnalysis, RecordingAnalysis.recording_id == recording.id)
    analysis.recording_id = recording.id
    add(db, analysis)
    db.expire(recording, ["analysis"])
    needs.need_assessment(db, recording.session_id)


def edit_repetitions(db: Db, recording: Recording, edit: RepetitionsEdit, *, by: Account) -> None:
    hold(db, Session, recording.session_id)
    lock(db, recording)
    before = recording.analysis
    if before is None or before.id != edit.analysis_id:
        raise ConflictError("This recording has changed since you opened it. Reload and try again.")
    repetitions = sorted(edit.repetitions, key=lambda each: each.start_s)
    _check_repetitions(repetitions, duration_s=before.reading.duration_s)
    trim = edit.trim if "trim" in edit.model_fields_set else before.trim
    if trim and not trim.start_s < trim.end_s <= before.reading.duration_s:
        raise InputError(
            f"The attempt must end after it starts, and by {before.reading.duration_s:g} s."
        )
    after = RecordingAnalysis(
        device=before.device,
        signals_id=before.signals_id,
        reading=before.reading,
        repetitions=repetitions,
        edited=True,
        trim=trim,
        form=before.form,
        version=before.version,
    )
    save_analysis(db, recording, after)
    audit.record(db, by, "repetitions_edited", recording)


def _check_repetitions(repetitions: list[Repetition], *, duration_s: float) -> None:
    for number, each in enumerate(repetitions, start=1):
        if not each.start_s < each.end_s <= duration_s:
            raise InputError(
                f"Repetition {number} must end after it starts, and by {duration_s:g} s."
            )
    for number, (first, second) in enumerate(pairwise(repetitions), start=1):
        if second.start_s < first.end_s:
            raise InputError(f"Repetitions {number} and {number + 1} overlap.")
