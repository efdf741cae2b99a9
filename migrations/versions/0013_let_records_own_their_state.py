"""Give recordings, sessions, videos and refinements the state that their jobs' rows held."""

from collections.abc import Iterable
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_NEEDS = {"queued": "now", "running": "now", "failed": "failed", "cancelled": "failed"}


def upgrade() -> None:
    op.add_column(
        "video", sa.Column("measuring_revision", sa.Integer(), nullable=False, server_default="0")
    )
    # Thumbnails no longer have a job of their own.
    op.execute("DELETE FROM job WHERE kind = 'copy_video' AND variant <> ''")
    states = {
        (kind, _id(target_id), variant): state
        for kind, target_id, variant, state in _rows("kind, target_id, variant, state FROM job")
    }

    def need(kind: str, row_id: object, detector_id: object = None) -> str | None:
        variant = str(_id(detector_id)) if detector_id else ""
        return _NEEDS.get(states.get((kind, _id(row_id), variant), "done"))

    for table, column, kind in (
        ("recording", "reading_need", "read_recording"),
        ("session", "assessment_need", "assess_session"),
    ):
        _add(table, column, ((row.id, need(kind, row.id)) for row in _rows(f"id FROM {table}")))

    videos = _rows(
        "v.id, v.strip_id, v.annotated_id, c.detector_id, c.next_detector_id"
        " FROM video v JOIN camera c ON c.id = v.camera_id"
    )

    def copy_need(video: sa.Row) -> str | None:
        return need("copy_video", video.id) or (None if video.strip_id else "later")

    def annotation_need(video: sa.Row) -> str | None:
        asked_for = ("annotate_video", _id(video.id), "") in states
        # It waits for new tracks, or for the copy with new masks.
        waits = asked_for and not video.annotated_id
        return need("annotate_video", video.id) or ("later" if waits else None)

    for column, need_of in {
        "tracking_need": lambda video: need("track_video", video.id, video.detector_id),
        "next_tracking_need": lambda video: need("track_video", video.id, video.next_detector_id),
        "copy_need": copy_need,
        "annotation_need": annotation_need,
    }.items():
        _add("video", column, ((video.id, need_of(video)) for video in videos))

    phases = {}
    for cycle in _rows(
        "c.id, c.refinement_id, r.pausing"
        " FROM cycle c JOIN refinement r ON r.id = c.refinement_id ORDER BY c.number"
    ):
        state = states["refine_cycle", _id(cycle.id), ""]
        if state in ("queued", "running"):
            state = "working"
        phases[cycle.refinement_id] = "paused" if state == "done" and cycle.pausing else state
    _add("refinement", "phase", phases.items(), default="working")


def _rows(selection: str) -> list[sa.Row]:
    return list(op.get_bind().execute(sa.text(f"SELECT {selection}")))


def _id(value: object) -> UUID:
    """SQLite gives an id as text."""
    return UUID(str(value))


def _add(
    name: str, column: str, values: Iterable[tuple[object, str | None]], *, default: str = "met"
) -> None:
    op.add_column(name, sa.Column(column, sa.String(), nullable=False, server_default=default))
    table = sa.table(name, sa.column("id", sa.Uuid()), sa.column(column))
    if rows := [{"row_id": _id(row_id), "value": value} for row_id, value in values if value]:
        setting = table.update().where(table.c.id == sa.bindparam("row_id"))
        op.get_bind().execute(setting.values({column: sa.bindparam("value")}), rows)
