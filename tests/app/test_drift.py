from datetime import date
from uuid import uuid4

import app.tables  # noqa: F401
from app.columns import now
from app.database import transaction
from app.detectors import drift
from app.detectors.models import FIRST_CAMERA_ID, STARTER_ID, Camera
from app.files.models import StoredFile
from app.migrate import migrate
from app.queries import add
from app.sessions.models import Session
from app.subjects.models import Subject
from app.tasks.models import Task
from app.videos.models import Tracking, Video
from surehand.video.results import HANDS, HandCoverage, VideoAnalysis, VideoInfo

INFO = VideoInfo(width=640, height=480, duration_s=60, frame_rate=30, codec="h264")


def add_tracked_video(db, task, day, coverage, consents):
    subject = Subject(
        **{"code": str(day), "name": "", "email": "", "cohort": "", "handedness": "right"},
        **{"consent_training": consents, "consent_research": False, "consent_example": False},
    )
    session = Session(subject=subject, task=task, performed_on=date(2026, 1, day), kind="test")
    file = StoredFile(owner_id=uuid4(), size=1, sha256="")
    video = add(db, Video(session=session, name="", original=file, camera_id=FIRST_CAMERA_ID))
    hands = [HandCoverage(hand=hand, share=coverage) for hand in HANDS]
    result = VideoAnalysis(
        info=INFO,
        frames=2,
        coverage=hands,
        metrics=[],
        warnings=[],
        complete=True,
        metric_version=1,
    )
    add(
        db,
        Tracking(
            video_id=video.id,
            detector_id=STARTER_ID,
            left_handed=False,
            metric_version=1,
            result=result,
            values={},
            tracks=file,
        ),
    )
    return video


def test_drift_follows_the_sessions_dates_and_suggests_only_consented_videos(empty_database):
    migrate()
    with transaction() as db:
        task = Task(name="Suture", description="", camera_advice="", double_rating_share=0)
        # The newest sessions are uploaded first.
        recent = [add_tracked_video(db, task, day, 0.5, consents=day < 9) for day in (9, 8, 7)]
        for day in (1, 2, 3):
            add_tracked_video(db, task, day, 0.9, consents=True)
        camera = db.get_one(Camera, FIRST_CAMERA_ID)
        found = drift.of_camera(db, camera)
        assert (found.drift.coverage.earlier, found.drift.coverage.recent) == (0.9, 0.5)
        assert found.video_ids == [video.id for video in recent[1:]]
        recent[0].binned_at = now()
        assert drift.of_camera(db, camera).drift is None
