from typing import Annotated
from uuid import UUID

from fastapi import Depends

from app.core.errors import ConflictError
from app.core.queries import find
from app.core.web.transaction import RequestDb
from app.glove import service
from app.glove.models import Recording, RecordingAnalysis
from app.people.callers import Caller


def _visible_recording(db: RequestDb, caller: Caller, recording_id: UUID) -> Recording:
    return find(db, service.visible_recordings(caller), recording_id)


VisibleRecording = Annotated[Recording, Depends(_visible_recording)]


def _its_analysis(recording: VisibleRecording) -> RecordingAnalysis:
    if recording.analysis is None:
        raise ConflictError(f"{recording.name} has not been read yet.")
    return recording.analysis


ItsAnalysis = Annotated[RecordingAnalysis, Depends(_its_analysis)]
