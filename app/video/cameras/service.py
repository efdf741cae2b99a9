"""Changing what a camera hides and measures by, and which camera a video belongs to."""

from sqlalchemy import func, select

from app.core.audit import service as audit
from app.core.database import Db, lock
from app.core.queries import assign, check_revision, find
from app.people.models import Account
from app.video import needs
from app.video.cameras.schemas import CameraView, FrameChoice, ViewEdit
from app.video.copies import service as copies
from app.video.models import Camera, ReferenceFrame, Video
from surehand.errors import InputError


def describe(db: Db, camera: Camera) -> CameraView:
    counting = select(func.count(Video.id), func.count(Video.playback_id))
    its = counting.where(Video.camera_id == camera.id, Video.binned_at.is_(None))
    total, playable = db.execute(its).one()
    fields = ("id", "name", "revision", "reference_frame", "masks", "known_length")
    return CameraView(
        **{name: getattr(camera, name) for name in fields},
        videos=total,
        videos_waiting=total - playable,
    )


def set_view(db: Db, camera: Camera, form: ViewEdit, *, by: Account) -> None:
    new_frame = form.reference_frame != _frame_of(camera)
    if form.reference_frame is None and (form.masks.drawn or form.known_length):
        raise InputError("Choose a reference frame, since regions and lengths are drawn on one.")
    choice = form.reference_frame
    frame = _learn_frame(db, camera, choice) if choice and new_frame else None
    check_revision(db, camera, form.revision)
    changed = assign(db, camera, {"masks": form.masks, "known_length": form.known_length})
    if new_frame:
        _set_frame(db, camera, frame)
    if "known_length" in changed or (new_frame and form.known_length):
        for video in db.scalars(select(Video).where(Video.camera_id == camera.id)).all():
            needs.need_measuring(db, video)
        audit.record(db, by, "scale_changed", camera)
    if "masks" in changed or (new_frame and form.masks.drawn):
        shown = db.get(Video, choice.video_id) if choice else None
        copies.withdraw(db, Video.camera_id == camera.id)
        if shown and shown.binned_at is None and shown.camera_id == camera.id:
            copies.copy_now(db, shown)
        needs.catch_up_on_copies(db)
        audit.record(db, by, "masks_changed", camera)


def move(db: Db, video: Video, camera: Camera, *, by: Account) -> None:
    """From now on it is masked, scaled and tracked as that camera's."""
    former = video.camera
    if former is camera:
        return
    for each in sorted((former, camera), key=lambda each: each.id):
        lock(db, each)
    video.camera = camera
    db.flush()
    needs.need_measuring(db, video)
    if former.masked or camera.masked:
        copies.withdraw(db, Video.id == video.id)
        copies.copy_now(db, video)
    audit.record(db, by, "camera_changed", video)


def _frame_of(camera: Camera) -> FrameChoice | None:
    frame = camera.reference_frame
    return FrameChoice(video_id=frame.video_id, time_s=frame.time_s) if frame else None


def _learn_frame(db: Db, camera: Camera, choice: FrameChoice) -> ReferenceFrame:
    from app.video import originals
    from surehand.video import view_at

    video = find(db, select(Video), choice.video_id)
    if video.camera_id != camera.id:
        raise InputError(f"{video.name} is not a video of {camera.name}. Move it there first.")
    view = view_at(originals.original(video), choice.time_s)
    if not view.recognisable:
        raise InputError(
            "This frame has too little that stays put for its view to be recognised again. Choose "
            "a sharp frame from a steady camera, in which the bench and its things can be seen."
        )
    return ReferenceFrame(video=video, time_s=choice.time_s, landmarks=view.landmarks)


def _set_frame(db: Db, camera: Camera, frame: ReferenceFrame | None) -> None:
    camera.reference_frame = None
    db.flush()
    camera.reference_frame = frame
    camera.revision += 1
    db.flush()
