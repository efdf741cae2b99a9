"""Let a task say what one attempt is, and give each figure, pass mark and model its basis.

Stored figures keep their values. Recordings are read again later, by the workers.
"""

import hashlib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any
from uuid import UUID

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Json = dict[str, Any]
_JSON = sa.JSON(none_as_null=True)
_TIME_UNKNOWN = ("The recording was cut off", "The clock restarted")
_CUT_OFF = "The video is cut off or damaged, so it does not show the whole task."
_ROWS_AT_ONCE = 500


def _table(name: str, *plain: str, documents: tuple[str, ...] = ()) -> sa.TableClause:
    columns = (sa.column(each, _JSON) for each in documents)
    return sa.table(name, sa.column("id"), *map(sa.column, plain), *columns)


_analysis = _table("recording_analysis", "edited", documents=("repetitions", "trim"))
_assessment = _table(
    "assessment", "layout", "unscorable", documents=("summary", "basis", "showing", "counted")
)
_measured = _table("assessment", "current", "unscorable", documents=("recording_analysis_ids",))
_marked = sa.table(
    "recording_analysis",
    sa.column("id", sa.Uuid()),
    sa.column("recording_id", sa.Uuid()),
    sa.column("repetitions", _JSON),
)
_tracking = _table("tracking", documents=("result", "corrections", "showing"))
_mark = _table("pass_mark", "task_id", "measure", "old_basis", documents=("basis",))
_model = _table("skill_model", "layout", documents=("fitted",))
_FILLED = {
    "assessment": ("basis", "showing", "counted"),
    "tracking": ("showing",),
    "pass_mark": ("basis",),
}


def upgrade() -> None:
    op.add_column("task", sa.Column("attempt", sa.String()))
    op.add_column("task", sa.Column("stitches", sa.Integer()))
    op.add_column("recording_analysis", sa.Column("trim", sa.JSON()))
    op.add_column("recording_analysis", sa.Column("form", sa.String()))
    op.add_column(
        "recording_analysis", sa.Column("version", sa.Integer(), nullable=False, server_default="1")
    )
    op.alter_column("pass_mark", "basis", new_column_name="old_basis")
    for table, columns in _FILLED.items():
        for column in columns:
            op.add_column(table, sa.Column(column, sa.JSON()))

    _keep_trims()
    gloves = _gloves()
    _fill_assessments(gloves)
    _fill_trackings()
    _fill_pass_marks(gloves)
    _fill_models(gloves)

    for table, columns in _FILLED.items():
        with op.batch_alter_table(table) as batch:
            for column in columns:
                batch.alter_column(column, existing_type=sa.JSON(), nullable=False)
            if table == "pass_mark":
                batch.drop_column("old_basis")


def _rows(table: sa.TableClause, *which: sa.ColumnElement[bool]) -> Iterator[sa.Row[Any]]:
    ids = op.get_bind().scalars(sa.select(table.c.id).where(*which)).all()
    for first in range(0, len(ids), _ROWS_AT_ONCE):
        some = table.c.id.in_(ids[first : first + _ROWS_AT_ONCE])
        yield from op.get_bind().execute(sa.select(table).where(some)).all()


def _set(table: sa.TableClause, which: sa.ColumnElement[bool], **values: object) -> None:
    op.get_bind().execute(table.update().where(which).values(**values))


def _keep_trims() -> None:
    """One marked repetition was the way to say where a whole attempt starts and ends."""
    for row in _rows(_analysis, _analysis.c.edited == sa.true()):
        if len(row.repetitions) == 1 and not row.repetitions[0].get("excluded"):
            trim = {edge: row.repetitions[0][edge] for edge in ("start_s", "end_s")}
            _set(_analysis, _analysis.c.id == row.id, trim=trim)


def _gloves() -> dict[str, tuple[Json, list[str]]]:
    """By the former layout, which depended on the columns' order and case: the basis, and the
    channels' names in that order."""
    gloves, db = {}, op.get_bind()
    for layout in db.scalars(sa.select(_assessment.c.layout).distinct()).all():
        its = sa.select(_assessment.c.summary).where(_assessment.c.layout == layout)
        summary = db.scalar(its.order_by(_assessment.c.unscorable.is_not(None)).limit(1))
        channels = summary.get("channels", [])
        fields = sorted(
            ascii((c["name"].casefold(), c["kind"], c["finger"], c["joint"], c["side"]))
            for c in channels
        )
        units = {metric["key"]: metric["unit"] for metric in summary.get("metrics", [])}
        basis = _glove_basis(f"glove-{hashlib.sha256(''.join(fields).encode()).hexdigest()[:16]}")
        basis |= {"length_unit": units.get("path_length"), "angle_unit": units.get("wrist_turning")}
        gloves[layout] = basis, [channel["name"] for channel in channels]
    return gloves


def _glove_basis(layout: str) -> Json:
    return {"source": "glove", "covers": "repetition", "instrument": layout, "version": 1}


def _fill_assessments(gloves: dict[str, tuple[Json, list[str]]]) -> None:
    for layout, (basis, _) in gloves.items():
        new = {"layout": basis["instrument"], "basis": basis, "counted": []}
        _set(_assessment, _assessment.c.layout == layout, showing={"whole_s": None}, **new)
    for row in _rows(_measured, _measured.c.current == sa.true()):
        its = _marked.c.id.in_([UUID(each) for each in row.recording_analysis_ids])
        counted = list(
            filter(None, map(_counted, op.get_bind().execute(_marked.select().where(its))))
        )
        showing = {
            "whole_s": sum(each["span_s"][1] - each["span_s"][0] for each in counted) or None,
            "fault": row.unscorable if (row.unscorable or "").startswith(_TIME_UNKNOWN) else None,
        }
        _set(_assessment, _assessment.c.id == row.id, showing=showing, counted=counted)


def _counted(analysis: sa.Row[Any]) -> Json | None:
    spans = [(r["start_s"], r["end_s"]) for r in analysis.repetitions if not r.get("excluded")]
    edges = [edge for span in spans for edge in span]
    parts = [
        {
            "label": "Rest" if place % 2 else f"Repetition {place // 2 + 1}",
            "start_s": start_s,
            "end_s": end_s,
            "seconds": end_s - start_s,
            "marked": not place % 2,
        }
        for place, (start_s, end_s) in enumerate(pairwise(edges))
        if end_s > start_s
    ]
    if not parts:
        return None
    return {
        "recording_id": str(analysis.recording_id),
        "span_s": [edges[0], edges[-1]],
        "parts": parts,
    }


def _fill_trackings() -> None:
    for row in _rows(_tracking):
        values = {metric["key"]: metric["value"] for metric in row.result["metrics"]}
        stitches, task_s = row.result.get("stitches"), row.result.get("task_s")
        marked_s = stitches[-1]["span_s"][1] - stitches[0]["span_s"][0] if stitches else 0
        to_the_end = task_s and marked_s > 0.9 * (task_s[1] - task_s[0])
        showing = {
            "whole_s": values.get("duration"),
            "fault": None if row.result["complete"] else _CUT_OFF,
            "trimmed": any(row.corrections.get(edge) is not None for edge in ("start_s", "end_s")),
            "stitches": len(stitches) if to_the_end else None,
            "has_motion": values.get("movements") is not None,
        }
        _set(_tracking, _tracking.c.id == row.id, showing=showing)


def _fill_pass_marks(gloves: dict[str, tuple[Json, list[str]]]) -> None:
    for row in _rows(_mark):
        source, old = row.measure.partition(".")[0], row.old_basis
        if source == "glove":
            basis = gloves[old][0] if old in gloves else _glove_basis(old)
        elif source == "video":
            detector, version, *unit = old.split()
            basis = {
                "source": "video",
                "instrument": detector,
                "setup": _usual_camera(row.task_id),
                "version": int(version),
                "length_unit": unit[0] if unit else "hand-widths",
            }
        else:
            basis = {"source": "rater" if source == "rating" else "model", "instrument": old}
        _set(_mark, _mark.c.id == row.id, basis=basis)


def _usual_camera(task_id: object) -> str:
    """A mark on a length now judges one view: that from which most of its task was filmed."""
    video = sa.table("video", sa.column("session_id"), sa.column("camera_id", sa.Uuid()))
    session = _table("session", "task_id")
    filmed = sa.select(video.c.camera_id).join(session, session.c.id == video.c.session_id)
    counted = filmed.where(session.c.task_id == task_id).group_by(video.c.camera_id)
    return str(op.get_bind().scalar(counted.order_by(sa.func.count().desc()).limit(1)) or "")


def _fill_models(gloves: dict[str, tuple[Json, list[str]]]) -> None:
    for row in _rows(_model, _model.c.layout.is_not(None)):
        basis, channels = gloves.get(row.layout) or (_glove_basis(row.layout), [])
        fitted = row.fitted and row.fitted | {
            "layout": basis["instrument"],
            "glove_basis": basis,
            "signature": row.fitted["signature"] | {"channels": channels},
        }
        _set(_model, _model.c.id == row.id, layout=basis["instrument"], fitted=fitted)
