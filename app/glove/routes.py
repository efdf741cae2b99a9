from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import FileResponse

from app.core.audit import service as audit
from app.core.settings import settings
from app.core.uploads import multipart, service as uploads
from app.core.web import downloads
from app.core.web.time_span import TimeSpan
from app.core.web.transaction import RequestDb
from app.glove import service
from app.glove.dependencies import ItsAnalysis, VisibleRecording
from app.glove.devices import rereading, service as devices
from app.glove.devices.preview import preview
from app.glove.models import Recording
from app.glove.schemas import DeviceChoice, RecordingFromUpload, RecordingOutput, RepetitionsEdit
from app.glove.values import LONGEST_REPLAY_S
from app.people.callers import Caller, Staff, staff_only
from app.people.idempotency import Once
from app.sessions.dependencies import SessionToAddTo
from surehand.glove import HandPoses, ReadingPreview, SignalWindow, hand_poses, signal_window

router = APIRouter(tags=["recordings"])
_LIMIT = settings().max_recording_size


@router.post(
    "/sessions/{session_id}/recordings", status_code=201, **multipart.route_options(_LIMIT)
)
def send_recording(
    db: RequestDb,
    session: SessionToAddTo,
    once: Once,
    sent: Annotated[uploads.ReceivedFile, Depends(multipart.sent_file(_LIMIT))],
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


@router.get("/recordings/{recording_id}/original", response_class=FileResponse)
def download_recording(db: RequestDb, caller: Caller, recording: VisibleRecording) -> FileResponse:
    audit.record(db, caller, "original_downloaded", recording)
    return downloads.original(recording.original.path, name=recording.name)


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
    rereading.read_with(db, recording, devices.choose(db, form.device_id), chosen=True)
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
