"""Masks and scale through the services and the real picture jobs, with tracks given by the test."""

from importlib import import_module

import cv2
import pytest
from sqlalchemy import select, update

import app.main  # noqa: F401
from app.admin.bin import service as the_bin
from app.admin.erasure import ledger, service as erasure
from app.admin.erasure.replay import replay
from app.assessment.examples import service as example
from app.core.columns import now
from app.core.database import see_the_bin, transaction
from app.core.errors import ConflictError
from app.core.files.models import StoredFile, folder_of
from app.core.jobs.leases import LeaseLostError
from app.core.settings import settings
from app.training.refinements import service as refinements
from app.training.refinements.models import Refinement
from app.training.refinements.schemas import RefinementInput
from app.training.review import service as review
from app.training.review.models import ReviewFrame
from app.video import needs, originals
from app.video.cameras import service, switching
from app.video.cameras.schemas import ViewEdit
from app.video.copies import service as copies
from app.video.frames import usable
from app.video.models import FIRST_CAMERA_ID, Camera, Tracking, Video
from surehand.detector.refinement.stills import Still
from surehand.errors import InputError
from surehand.geometry.jpeg import to_jpeg
from surehand.video.privacy.markings import Masks
from tests.app.video.steps import (
    EDUCATOR,
    activate_another_detector,
    change,
    make_pictures,
    move_to_a_new_camera,
    read,
    ready,
    take,
    track,
    upload,
)
from tests.support.databases import on_sqlite
from tests.support.scenes import BADGE, HAND, bench, look, moved, watch

pytestmark = pytest.mark.usefixtures("lab_without_workers")

MASKS = {"blackouts": [BADGE]}
RULER = {"start": (0.25, 0.5), "end": (0.75, 0.5), "mm": 80}
NUDGED = moved(bench(), right=0.05)


def set_view(reference, masks=MASKS, known_length=None, revision=None):
    with transaction() as db:
        camera = db.get_one(Camera, FIRST_CAMERA_ID)
        form = ViewEdit(
            revision=revision or camera.revision,
            reference_frame=reference and {"video_id": reference, "time_s": 0.2},
            masks=masks,
            known_length=known_length,
        )
        service.set_view(db, camera, form, by=EDUCATOR)


def mm_per_pixel(video):
    return originals.mm_per_pixel(video, video.camera.known_length, video.camera.reference_frame)


def played(video_id):
    image = watch(read(video_id, lambda video: video.playback.path))[0]
    return look(image, BADGE), look(image, HAND)


def pictures_on_disk():
    """Every stored picture but the originals, each as what it shows of the badge."""
    with transaction() as db:
        see_the_bin(db)
        others = {*db.scalars(select(Video.original_id)), *db.scalars(select(Tracking.tracks_id))}
        paths = set(settings().folder("files").glob("*/*"))
        assert {file.path for file in db.scalars(select(StoredFile))} == paths
    found = []
    for path in paths:
        if path.name not in {each.hex for each in others}:
            image = cv2.imread(path) if path.read_bytes()[:2] == b"\xff\xd8" else watch(path)[0]
            found.append(look(image[:, : image.shape[0] * 4 // 3], BADGE))
    return found


def test_new_masks_delete_every_picture_at_once_and_all_are_made_again():
    video_id, binned_id = ready(bench()), ready(bench())
    change(binned_id, the_bin.put)
    with transaction() as db:
        video = db.get_one(Video, video_id)
        copies.annotate(db, video)
        review.offer(db, [video], {"training": [Still(0, 0.4, to_jpeg(bench()), [])]})
        review.correct(db, db.scalars(select(ReviewFrame)).one(), [HAND], by=EDUCATOR)
        refinement_id = refinements.start(db, RefinementInput(video_ids=[video_id]), by=EDUCATOR).id
    make_pictures()
    assert pictures_on_disk() == ["sharp"] * 8

    set_view(video_id)
    assert pictures_on_disk() == []
    with transaction() as db:
        assert db.scalars(usable(ReviewFrame)).all() == []
        refinement = db.get_one(Refinement, refinement_id)
        assert refinement.state == "failed"
        with pytest.raises(ConflictError, match="masks"):
            refinements.material(db, refinement)

    make_pictures()
    assert pictures_on_disk() == ["black"] * 5
    change(binned_id, the_bin.restore)
    track()
    make_pictures()
    assert pictures_on_disk() == ["black"] * 8
    with transaction() as db:
        assert db.scalars(usable(ReviewFrame)).one().boxes == [HAND]


@on_sqlite
def test_a_copy_that_was_under_way_when_the_masks_changed_is_not_kept():
    video_id = upload(bench())
    with pytest.raises(LeaseLostError):
        import_module("workers.copy_video").run(
            take("copy_video"), lambda share: share > 0.9 and set_view(video_id)
        )
    assert pictures_on_disk() == []


@on_sqlite
def test_another_view_waits_for_its_tracks_and_follows_them():
    set_view(ready(bench()))
    video_id = upload(NUDGED)
    make_pictures()
    assert not read(video_id, lambda video: video.playable)
    track()
    make_pictures()
    assert played(video_id) == ("blurred", "sharp")
    assert read(video_id, lambda video: video.blurred_share) == 1

    def track_again(box):
        change(video_id, lambda db, video, by: needs.need_measuring(db, video))
        track(box)
        make_pictures()
        return read(video_id, lambda video: (video.playback_id, video.annotated_id))

    change(video_id, lambda db, video, by: copies.annotate(db, video))
    first, second = track_again(HAND), track_again(HAND)
    assert (first[0] == second[0], first[1] == second[1]) == (True, False)
    track_again(BADGE)
    assert played(video_id) == ("sharp", "blurred")

    change(video_id, the_bin.put)
    change(video_id, the_bin.restore)
    track_again(HAND)
    assert played(video_id) == ("blurred", "sharp")


@on_sqlite
def test_a_blurred_copy_shows_the_hands_that_a_new_detector_finds():
    set_view(None, {"hands_only": True})
    video_id = upload(bench())
    track(BADGE)
    make_pictures()
    change(video_id, activate_another_detector)
    track(HAND)
    with transaction() as db:
        switching.finish_switches(db)
    make_pictures()
    assert played(video_id) == ("blurred", "sharp")


@on_sqlite
def test_a_run_with_the_former_cameras_detector_is_not_kept():
    video_id = ready(bench())
    change(video_id, activate_another_detector)
    lease = take("track_video")
    change(video_id, move_to_a_new_camera)
    with pytest.raises(LeaseLostError):
        lease.renew()


@on_sqlite
def test_turning_sound_off_replaces_the_copies_that_were_made_with_it(monkeypatch):
    silent = ready(bench())
    with monkeypatch.context() as patch:
        patch.setattr(settings(), "keep_sound", True)
        video_id = ready(bench())
        change(video_id, lambda db, video, by: copies.withdraw_sound(db))
        with_sound = read(video_id, lambda video: video.playback.path)
    change(video_id, lambda db, video, by: copies.withdraw_sound(db))
    assert (with_sound.exists(), read(silent, lambda video: video.playable)) == (False, True)
    make_pictures()
    assert read(video_id, lambda video: (video.playable, video.sound_kept)) == (True, False)


@on_sqlite
def test_an_example_never_falls_back_on_its_second_video():
    first, second = ready(bench()), ready(bench())
    with transaction() as db:
        session = db.get_one(Video, first).session
        db.get_one(Video, second).session = session
        session.subject.consent_example = True
        example.publish(db, session.task, session, by=EDUCATOR)
        assert example.clip(db, session.task).owner_id == first
        copies.withdraw(db, Video.id == first)
        assert example.clip(db, session.task) is None


@on_sqlite
def test_a_restore_blurs_videos_that_were_masked_on_another_camera_since_its_backup():
    video_id, backed_up_at = ready(bench()), now()
    change(video_id, move_to_a_new_camera)

    def restore():
        with transaction() as db:
            db.execute(update(Video).values(camera_id=FIRST_CAMERA_ID))
            return replay(db, ledger.read(ledger.own()), since=backed_up_at)["masks"]

    assert restore() == 0
    with transaction() as db:
        db.scalars(select(Camera).filter_by(name="Bench 2")).one().masks = Masks(hands_only=True)
    assert restore() == 2
    assert pictures_on_disk() == []
    track()
    make_pictures()
    assert played(video_id) == ("blurred", "sharp")


@on_sqlite
def test_a_masked_video_that_cannot_be_tracked_is_blurred_whole():
    set_view(None, {"hands_only": True})
    video_id = upload(bench())
    make_pictures()
    take("track_video").fail("No memory")
    make_pictures()
    assert played(video_id) == ("blurred", "blurred")


def test_the_scale_and_masks_hold_for_their_view_and_until_its_subject_is_erased():
    reference, larger, nudged = map(ready, (bench(), bench().repeat(2, 0).repeat(2, 1), NUDGED))
    set_view(reference, known_length=RULER)
    assert read(larger, lambda video: video.tracking) is None
    assert [read(each, mm_per_pixel) for each in (reference, larger, nudged)] == [0.5, 0.25, None]
    change(reference, the_bin.put)
    assert read(larger, lambda video: (video.camera.needs_reference, mm_per_pixel(video))) == (
        True,
        0.25,
    )
    change(reference, lambda db, video, by: erasure.erase(db, video.session.subject, by=by))
    assert not folder_of(reference).exists()
    track()
    make_pictures()
    assert (read(larger, mm_per_pixel), played(larger)) == (None, ("blurred", "sharp"))


@on_sqlite
def test_a_moved_video_takes_the_other_cameras_masks():
    video_id = ready(bench())
    set_view(video_id)
    make_pictures()
    change(video_id, move_to_a_new_camera)
    assert pictures_on_disk() == []
    make_pictures()
    assert played(video_id) == ("sharp", "sharp")


@on_sqlite
def test_a_view_that_could_not_hold_is_refused():
    blank, video_id = upload(bench() * 0), upload(bench())
    for reference, cause in ((None, "Choose a reference"), (blank, "too little")):
        with pytest.raises(InputError, match=cause):
            set_view(reference)
    set_view(video_id)
    with pytest.raises(ConflictError, match="Someone changed"):
        set_view(video_id, {}, revision=1)
