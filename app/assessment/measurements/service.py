"""Loading sessions' measurements. Reports, curves, marks, models and exports all start here."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Result, Text, case, cast, select
from sqlalchemy.orm import Bundle

from app.assessment.measurements import expectations
from app.assessment.measurements.values import Measurement, Measurements
from app.core.database import Db
from app.glove.models import Assessment
from app.sessions.models import Session
from app.video.models import IS_SHOWN, Camera, Tracking, Video
from surehand.motion import Basis, Expectation, counted_file, why_incomplete
from surehand.tracking import LengthUnit, video_basis

Which = Sequence[ColumnElement[bool]]

_ANYTHING = Expectation()
# A thousand sessions have a handful of bases between them.
_basis = lru_cache(maxsize=1024)(TypeAdapter(Basis).validate_json)
FILMED_BY = case((Session.self_recorded, Session.subject_id)).label("filmed_by")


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
    task_ids = {owner.task_id for owner, own in found.items() if _whole_attempts(own)}
    expected = expectations.of_tasks(db, task_ids)
    for owner, own in found.items():
        _settle(own, expected.get(owner.task_id, _ANYTHING))
    return {owner.session_id: own for owner, own in found.items()}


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
    measured = (Assessment.id, cast(Assessment.basis, Text), Assessment.values, Assessment.showing)
    query = select(Session.id, Session.task_id, Assessment.unscorable, *measured)
    rows = db.execute(query.select_from(Session).join(Assessment).where(*which, Assessment.current))
    return [
        (
            _Owner(session_id, task_id),
            Measurement(own_id, _basis(basis), values, showing, sensor_fault=fault),
        )
        for session_id, task_id, fault, own_id, basis, values, showing in rows
    ]


def _videos(db: Db, which: Which) -> list[tuple[_Owner, Measurement]]:
    """In their order of upload, each as tracked by its camera's active detector."""
    tracked = (Tracking.detector_id, Tracking.metric_version, Tracking.unit)
    made: Bundle[Any] = Bundle("made", *tracked, Video.camera_id, FILMED_BY)
    in_hand_widths = case((Tracking.unit == "mm", Tracking.width_values))
    measured = (Tracking.values, Tracking.showing, in_hand_widths)
    query = (
        select(Session.id, Session.task_id, Tracking.id, made, *measured)
        .select_from(Session)
        .join(Video)
        .join(Camera, Camera.id == Video.camera_id)
        .join(Tracking, IS_SHOWN)
        .where(*which, Tracking.current)
        .order_by(Video.created_at, Video.id)
    )
    rows: Result[*tuple[Any, ...]] = db.execute(query)
    return [
        (_Owner(session_id, task_id), Measurement(own_id, _video_basis(*how), *own))
        for session_id, task_id, own_id, how, *own in rows
    ]


@lru_cache(maxsize=1024)
def _video_basis(
    detector_id: UUID, version: int, unit: LengthUnit, camera_id: UUID, filmed_by: UUID | None
) -> Basis:
    view = view_of(camera_id, unit=unit, filmed_by=filmed_by)
    return video_basis(str(detector_id), view, version, unit)
