"""Deleting a session or one of its files puts it in the bin."""

from fastapi import APIRouter

from app.admin.bin import service
from app.core.web.transaction import RequestDb
from app.glove.dependencies import VisibleRecording
from app.people.callers import Staff
from app.sessions.dependencies import VisibleSession
from app.video.dependencies import VisibleVideo

router = APIRouter()


@router.delete("/sessions/{session_id}", status_code=204, tags=["sessions"])
def delete_session(db: RequestDb, caller: Staff, session: VisibleSession) -> None:
    """The session and its files wait in the bin for 30 days."""
    service.put(db, session, by=caller)


@router.delete("/recordings/{recording_id}", status_code=204, tags=["recordings"])
def delete_recording(db: RequestDb, caller: Staff, recording: VisibleRecording) -> None:
    service.put(db, recording, by=caller)


@router.delete("/videos/{video_id}", status_code=204, tags=["videos"])
def delete_video(db: RequestDb, caller: Staff, video: VisibleVideo) -> None:
    service.put(db, video, by=caller)
