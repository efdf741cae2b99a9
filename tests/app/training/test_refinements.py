"""Refinements and drift as rows, with no worker: cycles are finished by the test."""

from datetime import date
from uuid import uuid4

import pytest
from sqlalchemy import select

import app.main  # noqa: F401
from app.admin.erasure import ledger, service as erasure
from app.admin.erasure.replay import replay
from app.core.columns import now
from app.core.database import transaction
from app.core.files.models import StoredFile
from app.core.queries import add
from app.people.models import Account, Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.training.refinements import service
from app.training.refinements.models import CycleStill
from app.training.refinements.schemas import RefinementInput
from app.training.review import service as review
from app.training.review.models import ReviewFrame
from app.video.cameras import drift
from app.video.detectors.models import STARTER_ID, Detector
from app.video.models import FIRST_CAMERA_ID, Camera, Tracking, Video
from surehand.detector.refinement.stills import Still
from surehand.motion.attempts import Showing
from surehand.tracking.corrections import VideoCorrections
from surehand.tracking.results import HANDS, HandCoverage, VideoAnalysis
from surehand.video.info import VideoInfo
from tests.support.cycles import finish

EDUCATOR = Account(id=uuid4())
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
            hands_swapped=False,
            metric_version=1,
            result=result,
            values={},
            width_values={},
            showing=Showing(None),
            corrections=VideoCorrections(),
            tracks=file,
        ),
    )
    return video


@pytest.fixture
def db(database):
    with transaction() as db:
        yield db


@pytest.fixture
def task():
    return Task(name="Suture", description="", camera_advice="", double_rating_share=0)


@pytest.fixture
def refinement(db, task):
    form = RefinementInput(video_ids=[add_tracked_video(db, task, 1, 0.9, consents=True).id])
    return service.start(db, form, by=EDUCATOR)


def test_it_pauses_between_cycles_stops_when_it_stalls_and_can_be_continued(db, refinement):
    service.pause(db, refinement)
    assert finish(db, refinement, 0.8) == ("paused", 1)
    service.resume(db, refinement)
    assert finish(db, refinement, 0.7) == ("done", 2)
    service.extend(db, refinement, 2, by=EDUCATOR)
    assert finish(db, refinement, 0.7) == ("queued", 4)
    service.cancel(db, refinement, by=EDUCATOR)
    assert (refinement.state, refinement.best_cycle) == ("cancelled", 1)
    service.resume(db, refinement)
    assert finish(db, refinement, 0.9) == ("done", 4)
    assert refinement.recommended is refinement.cycles[3].detector


def test_nothing_is_recommended_over_a_detector_that_it_was_not_compared_with(db, refinement):
    finish(db, refinement, 0.8)
    refinement.camera.detector = add(db, Detector(name="Imported meanwhile"))
    assert (refinement.best_cycle, refinement.recommended) == (1, None)


@pytest.mark.parametrize("restored", [False, True])
def test_erasing_a_video_takes_its_frames_and_flags_what_learnt_from_it(db, refinement, restored):
    finish(db, refinement, 0.8)
    video, (done, queued) = db.get_one(Video, refinement.video_ids[0]), refinement.cycles
    still = Still(0, 0.4, b"a picture", [])
    service.keep_stills(db, done, [video], [("clip", still)])
    review.offer(db, [video], {"training": [still]})
    if restored:  # In the backup, the session was not yet filed under the erased subject.
        erased = ledger.withdrawal(video.session_id, "erased_session")
        replay(db, {erased}, since=refinement.created_at)
    else:
        erasure.erase(db, video.session.subject, by=EDUCATOR)
    assert (done.detector.learnt_from_erased, queued.job.state) == (True, "failed")
    for table in (Video, CycleStill, ReviewFrame):
        assert db.scalars(select(table)).all() == []


def test_drift_follows_the_sessions_dates_and_suggests_only_consented_videos(db, task):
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
