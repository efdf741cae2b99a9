"""Loading sessions' measurements. Reports, curves, marks, models and exports all start here."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from sqlalchemy import ColumnElement, case, select

from app.database import Db
from app.detectors.models import Camera
from app.measurements.values import Measurement, Measurements
from app.recordings.models import Assessment
from app.sessions.models import Session
from app.tasks.models import Task
from app.videos.models import Tracking, Video
from surehand.motion.attempts import Expectation, counted_file, expect, why_incomplete
from surehand.video.results import video_basis

Which = Sequence[ColumnElement[bool]]

_SAMPLE = 40
"""The sessions from which a task's usual time is taken: its experts' first, the latest first."""
FILMED_BY = case((Session.self_recorded, Session.subject_id)).label("filmed_by")
IS_SHOWN = (Tracking.video_id == Video.id) & (Tracking.detector_id == Camera.detector_id)


class _Owner(NamedTuple):
    session_id: UUID
    task_id: UUID


def of_sessions(db: Db, *which: ColumnElement[bool]) -> dict[UUID, Measurements]:
    """By session, for those that match and have any."""
    found: dict[_Owner, Measurements] = defaultdict(Measurements)
    for owner, glove in _gloves(db, which):
        found[owner].glove = glove
    for owner, video in _videos(db, which):
        found[owner].videos.append(video)
    expected: dict[UUID, Expectation] = {}
    for (_, task_id), own in found.items():
        if task_id not in expected and _whole_attempts(own):
            expected[task_id] = _expectation(db, task_id)
        _settle(own, expected.get(task_id, Expectation()))
    return {owner.session_id: own for owner, own in found.items()}


def of_session(db: Db, session_id: UUID) -> Measurements:
    return of_sessions(db, Session.id == session_id).get(session_id) or Measurements()


def view_of(camera_id: UUID, *, unit: str, filmed_by: UUID | None) -> str:
    """A trainee's own video shows their own table, unless the camera's scale was found to hold."""
    return f"own {filmed_by}" if filmed_by and unit != "mm" else str(camera_id)


def _whole_attempts(own: Measurements) -> list[Measurement]:
    return [each for each in (own.glove, *own.videos) if each and each.basis.covers == "attempt"]


def _settle(own: Measurements, expected: Expectation) -> None:
    wholes = _whole_attempts(own)
    showings = [each.showing for each in wholes]
    if own.glove:
        own.glove.incomplete = own.glove.showing.fault
    for each in wholes:
        each.incomplete = why_incomplete(each.showing, showings, expected)
    if own.videos:
        filmed = [video.showing for video in own.videos]
        own.video = own.videos[counted_file(filmed, expected, beside=showings)]


def _gloves(db: Db, which: Which) -> list[tuple[_Owner, Measurement]]:
    measured = (Assessment.id, Assessment.basis, Assessment.values, Assessment.showing)
    query = select(Session.id, Session.task_id, Assessment.unscorable, *measured)
    rows = db.execute(query.select_from(Session).join(Assessment).where(*which, Assessment.current))
    return [
        (
            _Owner(session_id, task_id),
            Measurement(own_id, basis, values, showing, sensor_fault=fault),
        )
        for session_id, task_id, fault, own_id, basis, values, showing in rows
    ]


def _videos(db: Db, which: Which) -> list[tuple[_Owner, Measurement]]:
    """In their order of upload, each as tracked by its camera's active detector."""
    query = (
        select(
            Session.id,
            Session.task_id,
            FILMED_BY,
            Video.camera_id,
            Tracking.id.label("tracking_id"),
            Tracking.video_id,
            Tracking.detector_id,
            Tracking.metric_version,
            Tracking.unit,
            Tracking.values,
            case((Tracking.unit == "mm", Tracking.width_values)).label("in_hand_widths"),
            Tracking.showing,
        )
        .select_from(Session)
        .join(Video)
        .join(Camera, Camera.id == Video.camera_id)
        .join(Tracking, IS_SHOWN)
        .where(*which, Tracking.current)
        .order_by(Video.created_at, Video.id)
    )
    found = []
    for row in db.execute(query):
        view = view_of(row.camera_id, unit=row.unit, filmed_by=row.filmed_by)
        basis = video_basis(str(row.detector_id), view, row.metric_version, row.unit)
        own = (row.tracking_id, basis, row.values, row.showing, row.video_id, row.in_hand_widths)
        found.append((_Owner(row.id, row.task_id), Measurement(*own)))
    return found


def _expectation(db: Db, task_id: UUID) -> Expectation:
    by_an_expert = Session.level.is_not_distinct_from("expert")
    latest = (by_an_expert.desc(), Session.performed_on.desc(), Session.created_at.desc())
    sessions = select(Session.id, by_an_expert).where(Session.task_id == task_id)
    is_expert = dict(db.execute(sessions.order_by(*latest).limit(_SAMPLE)).all())
    which = [Session.id.in_(is_expert)]
    longest_s: dict[UUID, float] = {}
    for (session_id, _), each in (*_gloves(db, which), *_videos(db, which)):
        if each.basis.covers == "attempt" and each.showing.whole_s and not each.showing.fault:
            longest_s[session_id] = max(each.showing.whole_s, longest_s.get(session_id, 0))
    return expect(
        db.scalar(select(Task.stitches).where(Task.id == task_id)),
        experts_s=[seconds for each, seconds in longest_s.items() if is_expert[each]],
        everyone_s=list(longest_s.values()),
    )
