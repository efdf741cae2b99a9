from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query
from fastapi.responses import FileResponse

from app.admin.bin import service as the_bin
from app.core.audit import service as audit
from app.core.errors import ConflictError
from app.core.queries import find
from app.core.settings import settings
from app.core.uploads import direct, service as uploads
from app.core.web.downloads import original_of
from app.core.web.time_span import TimeSpan
from app.core.web.transaction import RequestDb
from app.glove import service
from app.glove.devices import service as devices
from app.glove.devices.preview import preview
from app.glove.models import Recording, RecordingAnalysis
from app.glove.schemas import DeviceChoice, RecordingFromUpload, RecordingOutput, RepetitionsEdit
from app.glove.values import LONGEST_REPLAY_S
from app.people.callers import Caller, Staff, staff_only
from app.people.idempotency import Once
from app.sessions.dependencies import SessionToAddTo
from surehand.glove import HandPoses, ReadingPreview, SignalWindow, hand_poses, signal_window

router = APIRouter(tags=["recordings"])
_LIMIT = settings().max_recording_size


def _visible_recording(db: RequestDb, caller: Caller, recording_id: UUID) -> Recording:
    return find(db, service.visible_recordings(caller), recording_id)


VisibleRecording = Annotated[Recording, Depends(_visible_recording)]


def _its_analysis(recording: VisibleRecording) -> RecordingAnalysis:
    if recording.analysis is None:
        raise ConflictError(f"{recording.name} has not been read yet.")
    return recording.analysis


ItsAnalysis = Annotated[RecordingAnalysis, Depends(_its_analysis)]


@router.post("/sessions/{session_id}/recordings", status_code=201, **direct.route_options(_LIMIT))
def send_recording(
    db: RequestDb,
    session: SessionToAddTo,
    once: Once,
    sent: Annotated[uploads.Arrival, Depends(direct.sent_file(_LIMIT))],
    device_id: str | None = None,
) -> RecordingOutput:
    device = devices.choose(db, device_id)
    recording = once.create(
        Recording, sent, lambda: service.attach(db, session, sent, device=device)
    )
    return RecordingOutput.model_validate(recording)


@router.post("/sessions/{session_id}/recordings/from-upload", status_code=201)
def attach_recording(
    db: RequestDb, caller: Caller, session: SessionToAddTo, form: RecordingFromUpload
) -> RecordingOutput:
    """The recording takes the upload's id, so repeating this request does no harm."""
    recording = db.get(Recording, form.upload_id)
    if recording is None or recording.session_id != session.id:
        file = uploads.take(db, form.upload_id, by=caller)
        recording = service.attach(db, session, file, device=devices.choose(db, form.device_id))
    return RecordingOutput.model_validate(recording)


@router.get("/recordings/{recording_id}")
def read_recording(recording: VisibleRecording) -> RecordingOutput:
    return RecordingOutput.model_validate(recording)


@router.delete("/recordings/{recording_id}", status_code=204)
def delete_recording(db: RequestDb, caller: Staff, recording: VisibleRecording) -> None:
    the_bin.put(db, recording, by=caller)


@router.get("/recordings/{recording_id}/original", response_class=FileResponse)
def download_recording(db: RequestDb, caller: Caller, recording: VisibleRecording) -> FileResponse:
    audit.record(db, caller, "original_downloaded", recording)
    return original_of(recording)


@router.get("/recordings/{recording_id}/preview", dependencies=staff_only)
def preview_recording(
    db: RequestDb, recording: VisibleRecording, device_id: str | None = None
) -> ReadingPreview:
    device = devices.choose(db, device_id)
    return preview(recording.original.path, name=recording.name, device=device)


@router.put("/recordings/{recording_id}/device", dependencies=staff_only)
def choose_device(
    db: RequestDb, recording: VisibleRecording, form: DeviceChoice
) -> RecordingOutput:
    """Read the file again, and keep marked repetitions if its length stays the same."""
    service.read_again(db, recording, device=devices.choose(db, form.device_id), chosen=True)
    return RecordingOutput.model_validate(recording)


@router.put("/recordings/{recording_id}/repetitions")
def edit_repetitions(
    db: RequestDb, caller: Staff, recording: VisibleRecording, form: RepetitionsEdit
) -> RecordingOutput:
    service.edit_repetitions(db, recording, form, by=caller)
    return RecordingOutput.model_validate(recording)


@router.get("/recordings/{recording_id}/signals")
def read_signals(
    analysis: ItsAnalysis, span: TimeSpan, points: Annotated[int, Query(ge=10, le=5000)] = 1500
) -> SignalWindow:
    """The channels, thinned to about `points` for a plot."""
    start_s, end_s = span.within(analysis.reading.duration_s)
    return signal_window(analysis.load_signals(), start_s=start_s, end_s=end_s, points=points)


@router.get("/recordings/{recording_id}/poses")
def read_poses(analysis: ItsAnalysis, span: TimeSpan) -> HandPoses | None:
    """Joint angles for up to 600 s of replay; null if no channel belongs to a finger."""
    start_s, end_s = span.within(analysis.reading.duration_s, longest_s=LONGEST_REPLAY_S)
    return hand_poses(analysis.load_signals(), start_s=start_s, end_s=end_s)
