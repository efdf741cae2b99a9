"""Steps in a video's life, through the services and the real picture jobs, with given tracks."""

from datetime import date
from importlib import import_module
from uuid import UUID, uuid4

from sqlalchemy import select

import app.main  # noqa: F401
from app.core.database import see_the_bin, transaction
from app.core.files import store
from app.core.jobs.leases import claim
from app.core.jobs.models import Job
from app.core.queries import add
from app.core.uploads.service import ReceivedFile
from app.people.models import Account, Subject
from app.sessions.models import Session
from app.sessions.tasks.models import Task
from app.video import needs, service as videos, trackings
from app.video.cameras import service, switching
from app.video.detectors.models import Detector
from app.video.models import Tracking, Video
from surehand.motion.attempts import Showing
from surehand.progress import ignore_progress
from surehand.tracking.corrections import VideoCorrections
from surehand.tracking.results import VideoAnalysis
from surehand.video.info import VideoInfo
from tests.support.scenes import HAND, film, one_hand

EDUCATOR = Account(id=uuid4())
FRAMES = 4


def upload(image):
    with store.draft() as path, transaction() as db:
        film(path, [image] * FRAMES)
        code = uuid4().hex
        subject = Subject(
            **{"code": code, "name": "", "email": "", "cohort": "", "handedness": "right"},
            **{"consent_training": True, "consent_research": False, "consent_example": False},
        )
        task = Task(name=code, description="", camera_advice="", double_rating_share=0)
        session = add(
            db, Session(subject=subject, task=task, performed_on=date(2026, 1, 1), kind="test")
        )
        return videos.attach(
            db, session, ReceivedFile(uuid4(), "clip.mp4", path), camera_id=None
        ).id


def take(*kinds):
    with transaction() as db:
        job_id = db.scalar(select(Job.id).where(Job.state == "queued", Job.kind.in_(kinds)))
    return job_id and claim(job_id)


def make_pictures():
    while True:
        with transaction() as db:
            needs.catch_up_on_copies(db)
        if not (lease := take("copy_video", "annotate_video")):
            return
        import_module(f"workers.{lease.kind}").run(lease, ignore_progress)


def track(box=HAND):
    info = VideoInfo(width=320, height=240, duration_s=1, frame_rate=5, codec="h264")
    empty = {"coverage": [], "metrics": [], "warnings": [], "complete": True, "metric_version": 1}
    while lease := take("track_video"):
        with store.draft() as path, lease.finishing() as db:
            one_hand(FRAMES, box).save(path)
            tracking = Tracking(
                **{"video_id": lease.target_id, "detector_id": UUID(lease.variant)},
                metric_version=1,
                **{"left_handed": False, "hands_swapped": False, "values": {}, "width_values": {}},
                result=VideoAnalysis(info=info, frames=FRAMES, **empty),
                showing=Showing(None),
                corrections=VideoCorrections(),
                tracks=store.keep(path, owner_id=lease.target_id),
            )
            trackings.save(db, db.get_one(Video, lease.target_id), tracking)


def ready(image):
    video_id = upload(image)
    track()
    make_pictures()
    return video_id


def read(video_id, question):
    with transaction() as db:
        see_the_bin(db)
        return question(db.get_one(Video, video_id))


def change(video_id, action):
    with transaction() as db:
        see_the_bin(db)
        action(db, db.get_one(Video, video_id), by=EDUCATOR)


def move_to_a_new_camera(db, video, by):
    service.move(db, video, switching.create(db, name="Bench 2"), by=by)


def activate_another_detector(db, video, by):
    switching.activate(db, video.camera, add(db, Detector(name="Another")), by=by)
