from sqlalchemy import select

import app.main  # noqa: F401
from app.admin.backup.migrate import migrate
from app.core.database import transaction
from app.core.jobs.models import Job
from app.sessions.models import Session
from app.training.refinements.models import Refinement
from app.video.detectors.models import STARTER_ID
from app.video.models import FIRST_CAMERA_ID, Video
from tests.app.admin.old_tables import tables_of

STARTER = str(STARTER_ID)
# A record, one job on it (kind, variant, state), and its session's status afterwards.
CASES = [
    ("recording", ("read_recording", "", "running"), "working"),
    ("recording", ("read_recording", "", "failed"), "failed"),
    ("recording", ("read_recording", "", "done"), "ready"),
    ("session", ("assess_session", "", "queued"), "working"),
    ("session", ("assess_session", "", "done"), "empty"),
    ("video", ("track_video", STARTER, "queued"), "working"),
    ("video", ("track_video", STARTER, "cancelled"), "failed"),
    ("video", ("copy_video", "", "failed"), "failed"),
    ("video", ("annotate_video", "", "cancelled"), "ready"),
    ("video", ("copy_video", "thumbnails", "queued"), "ready"),
]
PHASES = [
    ("running", True, "working"),
    ("done", True, "paused"),
    ("done", False, "done"),
    ("failed", False, "failed"),
    ("cancelled", False, "cancelled"),
]


def test_records_take_over_the_state_of_their_jobs(empty_database):
    statuses, phases, camera = {}, {}, FIRST_CAMERA_ID.hex
    with tables_of(empty_database, "0009") as insert:
        owners = {"task_id": insert("task").hex, "subject_id": insert("subject").hex}
        file = insert("stored_file", owner_id=camera).hex
        for table, (kind, variant, state), status in CASES:
            target = session = insert("session", **owners)
            if table != "session":
                its = {"camera_id": camera} if table == "video" else {}
                target = insert(table, session_id=session.hex, original_id=file, **its)
            insert("job", kind=kind, target_id=target.hex, variant=variant, state=state)
            statuses[session] = status
        for state, pausing, phase in PHASES:
            refinement = insert(
                "refinement", camera_id=camera, base_detector_id=STARTER_ID.hex, pausing=pausing
            )
            for number, each in ((2, state), (1, "done")):
                cycle = insert("cycle", refinement_id=refinement.hex, number=number)
                insert("job", kind="refine_cycle", target_id=cycle.hex, variant="", state=each)
            phases[refinement] = phase
    migrate()
    with transaction() as db:
        assert dict(db.execute(select(Session.id, Session.status)).all()) == statuses
        assert dict(db.execute(select(Refinement.id, Refinement.phase)).all()) == phases
        # These videos have no thumbnails, so each is copied again unless its copy has failed.
        assert sorted(db.scalars(select(Video.copy_need))) == ["failed", *["later"] * 4]
        assert "thumbnails" not in db.scalars(select(Job.variant)).all()
