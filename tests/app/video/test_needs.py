"""A video says what it needs, whatever becomes of its jobs."""

import pytest

import app.main  # noqa: F401
from app.cli.options import model_cache
from app.core.database import transaction
from app.core.jobs import service as jobs
from app.core.jobs.leases import MAX_INTERRUPTIONS
from app.core.jobs.models import Job
from app.core.settings import settings
from app.video import needs, service as videos
from app.video.cameras import switching
from app.video.copies import service as copies
from surehand.errors import InputError
from surehand.tracking.corrections import VideoCorrections
from tests.app.video.steps import (
    activate_another_detector,
    change,
    make_pictures,
    read,
    ready,
    take,
    track,
    upload,
)
from tests.support.databases import on_sqlite
from tests.support.scenes import bench
from workers import track_video as tracking_job

pytestmark = pytest.mark.usefixtures("lab_without_workers")


def status(video_id):
    return read(video_id, lambda video: video.session.status)


def act_on(lease, action):
    with transaction() as db:
        action(db, db.get_one(Job, lease.job_id))


def correct(video_id, **fields):
    change(
        video_id, lambda db, video, by: videos.correct(db, video, VideoCorrections(**fields), by=by)
    )


def test_a_cancelled_annotated_copy_leaves_the_session_ready_and_is_not_made_again():
    video_id = ready(bench())
    change(video_id, lambda db, video, by: copies.annotate(db, video))
    assert status(video_id) == "working"
    act_on(take("annotate_video"), jobs.cancel)
    assert status(video_id) == "ready"
    correct(video_id, start_s=0.1)
    track()
    assert take("annotate_video") is None


@on_sqlite
def test_an_annotated_copy_whose_tracks_failed_keeps_no_session_working():
    video_id = ready(bench())
    change(video_id, lambda db, video, by: copies.annotate(db, video))
    correct(video_id, start_s=0.1)
    take("track_video").fail("No memory")
    make_pictures()
    assert status(video_id) == "failed"
    correct(video_id, start_s=0.2)
    track()
    make_pictures()
    assert (status(video_id), read(video_id, lambda video: video.has_annotated)) == ("ready", True)


def interrupt_too_often(lease):
    for _ in range(MAX_INTERRUPTIONS):
        with transaction() as db:
            lease.give_back(db, interrupted=True)
        lease = take(lease.kind)


@pytest.mark.parametrize("kind", ["track_video", "copy_video"])
@pytest.mark.parametrize(
    "give_up",
    [
        lambda lease: lease.fail("No memory"),
        lambda lease: act_on(lease, jobs.cancel),
        interrupt_too_often,
    ],
    ids=["failed", "cancelled", "interrupted"],
)
def test_work_that_was_given_up_waits_for_a_person(kind, give_up):
    video_id = upload(bench())
    give_up(lease := take(kind))
    track()
    make_pictures()
    assert (status(video_id), take(kind)) == ("failed", None)
    act_on(lease, jobs.retry)
    assert status(video_id) == "working"
    track()
    make_pictures()
    assert status(video_id) == "ready"


@on_sqlite
def test_a_sessions_status_needs_no_job_rows():
    video_id = upload(bench())
    take("track_video").fail("No memory")
    make_pictures()
    with transaction() as db:
        jobs.forget(db, video_id)
    assert status(video_id) == "failed"


@on_sqlite
@pytest.mark.parametrize("start", [upload, ready], ids=["before tracking", "after a correction"])
def test_a_correction_past_the_end_is_refused_while_the_video_is_being_measured(start):
    video_id = start(bench())
    correct(video_id, start_s=0.1)
    with pytest.raises(InputError, match="lasts"):
        correct(video_id, start_s=9998)


def test_corrections_during_the_first_tracking_are_taken_in_without_starting_again(
    video_file, monkeypatch
):
    video_id = upload(bench())
    read(video_id, lambda video: video.original.path).write_bytes(video_file.read_bytes())
    lease, measure, ends_s = take("track_video"), tracking_job.measure_tracked, iter([4, 3])

    def measure_while_corrected(*arguments, **options):
        if end_s := next(ends_s, None):
            correct(video_id, start_s=2, end_s=end_s)
        return measure(*arguments, **options)

    monkeypatch.setattr(tracking_job, "measure_tracked", measure_while_corrected)
    monkeypatch.setattr(settings(), "cache_dir", model_cache())
    tracking_job.run(lease, lambda share: share < 0.1 and correct(video_id, start_s=1))
    assert lease.was_finished()
    assert take("track_video") is None
    assert read(video_id, lambda video: [each.result.task_s for each in video.trackings]) == [
        (2, 3)
    ]


@on_sqlite
def test_a_video_that_the_next_detector_fails_on_shows_that_after_the_switch():
    failing, other = ready(bench()), ready(bench())
    change(failing, activate_another_detector)
    for lease in [take("track_video"), take("track_video")]:
        lease.fail("No memory")
        if lease.target_id == other:
            act_on(lease, jobs.retry)
    change(other, lambda db, video, by: switching.finish_switches(db))
    assert read(other, lambda video: video.camera.detector.name) == "Starter"
    track()
    change(other, lambda db, video, by: switching.finish_switches(db))
    assert read(other, lambda video: video.tracking.detector.name) == "Another"
    assert (status(other), status(failing)) == ("ready", "failed")
    assert read(failing, lambda video: video.tracking) is None

    change(other, lambda db, video, by: switching.roll_back(db, video.camera, by=by))
    assert (status(failing), read(failing, lambda video: video.tracking.detector.name)) == (
        "ready",
        "Starter",
    )


@on_sqlite
def test_videos_of_earlier_metrics_are_tracked_a_few_at_a_time_and_shown_meanwhile():
    ids = [ready(bench()) for _ in range(3)]
    for _ in range(2):
        with transaction() as db:
            needs.catch_up_on_tracking(db)
    assert [status(each) for each in ids] == ["ready", "working", "working"]
    assert all(read(each, lambda video: video.tracking) for each in ids)
