"""What a lab must be able to show once the faults are over."""

import hashlib
import subprocess
from collections import defaultdict
from collections.abc import Iterator

from sqlalchemy import Connection, NullPool, create_engine, text

from benchmarks.faults.traffic import Traffic
from tests.support.lab import Lab

_CLEAR_REPLIES = {"2xx", "none", "409", "503", "507"}
_EXACTLY_ONE = {
    "recording": "recording_analysis.recording_id",
    "video": "tracking.video_id",
    "(SELECT session_id AS id FROM recording)": "assessment.session_id",
}


def complaints(lab: Lab, traffic: Traffic) -> Iterator[str]:
    for status in traffic.replies.keys() - _CLEAR_REPLIES:
        yield f"{traffic.replies[status]} requests were answered with {status}."
    for job in traffic.unfinished_jobs():
        yield f"A {job['kind']} job is still {job['state']}."
    for receipt in traffic.receipts:
        original = lab.admin.get(f"/{receipt.kind}/{receipt.id}/original").content
        if hashlib.sha256(original).hexdigest() != receipt.sha256:
            yield f"Upload {receipt.id} is lost or changed."
    url = lab.environment.get("SUREHAND_DATABASE_URL", "").replace("://", "+psycopg://")
    url = url or f"sqlite:///{lab.data_dir}/database/surehand.db"
    with create_engine(url, poolclass=NullPool).connect() as db:
        yield from _miscounts(db, traffic)
        yield from _disagreements(db)
    checking = [*lab.command, "check", "--json"]
    checked = subprocess.run(checking, env=lab.environment, capture_output=True, text=True)
    if checked.returncode:
        yield f"surehand check: {checked.stdout or checked.stderr}"


def _miscounts(db: Connection, traffic: Traffic) -> Iterator[str]:
    """The tables are read directly, since the API shows only the current one of two results."""
    cycles = 2 * traffic.read("/refinements")["total"]
    expected = {
        "session": len(traffic.receipts),
        "recording": sum(each.kind == "recordings" for each in traffic.receipts),
        "video": sum(each.kind == "videos" for each in traffic.receipts),
        "video WHERE playback_id IS NULL": 0,
        "cycle": cycles,
        "detector WHERE weights_id IS NOT NULL": cycles,
    }
    for source, count in expected.items():
        if (found := db.scalar(text(f"SELECT count(*) FROM {source}"))) != count:
            yield f"{source}: {found} rows, and not {count}."
    for source, reference in _EXACTLY_ONE.items():
        table = reference.partition(".")[0]
        results = f"SELECT count(*) FROM {table} WHERE {reference} = own.id"
        if wrong := db.scalar(text(f"SELECT count(*) FROM {source} own WHERE ({results}) <> 1")):
            yield f"{wrong} uploads have no {table}, or several."


def _disagreements(db: Connection) -> Iterator[str]:
    measured = text(
        'SELECT name, CAST("values" AS TEXT) FROM recording JOIN assessment USING (session_id)'
    )
    metrics = defaultdict(set)
    for name, values in db.execute(measured):
        metrics[name].add(values)
    for name, copies in metrics.items():
        if len(copies) > 1 or copies == {"{}"}:
            yield f"Copies of {name} were measured differently, or not at all."
