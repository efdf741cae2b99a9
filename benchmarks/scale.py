"""Response times and query counts of a large lab on Postgres: python -m benchmarks.scale

A few simulated sessions go through the real pipeline, and their rows are copied until the lab has
1,000 subjects and 20,000 sessions of four tasks, each with a recording and a video.
Nine in ten are rated, and a ninth of those twice if the lab has a second account.
"""

import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from typing import Any
from uuid import UUID, uuid4

from sqlalchemy import Connection, event, select, text

import app.main  # noqa: F401
from app.core.columns import Record, now
from app.core.database import engine
from surehand.detector.synthetic.video import write_demo_video
from surehand.glove.simulation import simulate_lab, write_csv
from tests.support.lab import Client, Lab
from tests.support.services import Postgres, Redis

SUBJECTS, SESSIONS, TASKS, REQUESTS = 1000, 20_000, 4, 60
SESSIONS_EACH = SESSIONS // SUBJECTS
TABLES = Record.metadata.tables


def run_the_pipeline(client: Client, folder: Path, *, seed: int = 0) -> list[dict[str, Any]]:
    write_demo_video(folder / "clip.mp4", seed=seed, seconds=6)
    tasks, sessions = [client.add_task() for _ in range(TASKS)], []
    for simulated in simulate_lab(subjects=12, sessions=1, seed=seed):
        write_csv(simulated.recording, folder / "glove.csv")
        consents = {"consent_training": True, "consent_research": True}
        subject = client.add_subject(level=simulated.level, **consents)
        for task in tasks:
            session = client.add_session(subject, task)
            client.upload(session, "recordings", folder / "glove.csv")
            client.rate(session, max(6, round(simulated.rating * 5 / 7)))
            sessions.append(session)
    client.upload(sessions[0], "videos", folder / "clip.mp4")
    for task in tasks:
        client.ok("POST", "/skill-models", {"task_id": task["id"]})
        client.ok("POST", f"/tasks/{task['id']}/pass-marks", {"replaces_version": 0})
    client.wait_for_jobs()
    return sessions


def copy_subjects(originals: list[dict[str, Any]], numbers: range) -> None:
    with engine().begin() as db:
        _copy_rows(db, originals, numbers)
    with engine().connect().execution_options(isolation_level="AUTOCOMMIT") as db:
        db.execute(text("VACUUM ANALYZE"))


def _copy_rows(db: Connection, originals: list[dict[str, Any]], numbers: range) -> None:
    """Copies are made inside Postgres, from each original's id and the columns that differ."""
    chance, copies = random.Random(numbers.start), defaultdict(list)
    ids = {
        (table, column): dict(db.execute(select(TABLES[table].c[column], TABLES[table].c.id)).all())
        for table, column in (
            *((name, "session_id") for name in ("recording", "assessment", "rating", "video")),
            ("tracking", "video_id"),
            ("recording_analysis", "recording_id"),
            ("score", "assessment_id"),
        )
    }
    video = ids["video", "session_id"][UUID(originals[0]["id"])]
    tracking = ids["tracking", "video_id"][video]
    raters = db.scalars(select(TABLES["account"].c.id)).all()
    jobs = db.scalars(
        select(TABLES["job"].c.id).filter_by(session_id=UUID(originals[0]["id"]))
    ).all()

    def copy(table: str, original: UUID, **changes: object) -> UUID:
        copies[table].append({"original": original, "id": uuid4()} | changes)
        return copies[table][-1]["id"]

    for number in numbers:
        level = "expert" if number % 10 == 0 else "novice"
        alike = [each for each in originals if each["level"] == level]
        names = {"code": f"R{number:04}", "pseudonym": f"P{number}", "cohort": f"C{number // 60}"}
        subject = copy("subject", UUID(alike[0]["subject"]["id"]), **names)
        for _ in range(SESSIONS_EACH):
            source = UUID(chance.choice(alike)["id"])
            day = now().date() - timedelta(days=chance.randrange(90))
            new = copy("session", source, subject_id=subject, performed_on=day, lot=chance.random())
            recording, assessment = (
                ids[t, "session_id"][source] for t in ("recording", "assessment")
            )
            analysis = ids["recording_analysis", "recording_id"][recording]
            copy(
                "recording_analysis",
                analysis,
                recording_id=copy("recording", recording, session_id=new),
            )
            score = ids["score", "assessment_id"][assessment]
            assessed = copy("assessment", assessment, session_id=new)
            copy("score", score, session_id=new, assessment_id=assessed)
            copy("tracking", tracking, video_id=copy("video", video, session_id=new))
            for rater in raters[: chance.choices([0, 1, 2], weights=[1, 8, 1])[0]]:
                copy("rating", ids["rating", "session_id"][source], session_id=new, rater_id=rater)
            for job in jobs:
                copy("job", job, session_id=new, target_id=uuid4())

    for table in Record.metadata.sorted_tables:
        if rows := copies.get(table.name):
            given = list(rows[0])
            types = [table.c.get(name, table.c.id).type.compile(db.dialect) for name in given]
            arrays = ", ".join(f"CAST(:{n} AS {t}[])" for n, t in zip(given, types, strict=True))
            values = [f'{"new" if c.name in given else "old"}."{c.name}"' for c in table.c]
            statement = f"""
                INSERT INTO "{table.name}" ({", ".join(f'"{c.name}"' for c in table.c)})
                SELECT {", ".join(values)} FROM unnest({arrays}) AS new({", ".join(given)})
                JOIN "{table.name}" AS old ON old.id = new.original"""
            db.execute(text(statement), {name: [row[name] for row in rows] for name in given})
    db.execute(text("UPDATE job SET updated_at = updated_at - interval '1 day'"))


def requests_of(client: Client) -> dict[str, list[str]]:
    sessions = client.read("/sessions", limit=REQUESTS, offset=SESSIONS // 2)["items"]
    templates = (
        *("/subjects", "/subjects?search=R05", "/subjects/cohorts", "/tasks", "/accounts"),
        *("/sessions", "/sessions?offset=10000", "/sessions?subject_id={subject[id]}"),
        *("/sessions?task_id={task[id]}", "/videos", "/jobs", "/audit-events", "/bin"),
        *("/skill-models", "/rating-queue", "/dashboard", "/dashboard?cohort=C3"),
        *("/subjects/{subject[id]}/progress", "/sessions/{id}/report"),
    )
    return {template: [template.format(**each) for each in sessions] for template in templates}


def measure(lab: Lab) -> None:
    from fastapi.testclient import TestClient

    from app.api import create_application

    client, queries = lab.admin, []
    here = TestClient(create_application(), headers=client.headers)
    event.listen(engine(), "before_cursor_execute", lambda *call: queries.append(call[2]))

    def count_queries(path: str, limit: int) -> int:
        queries.clear()
        here.get(f"/api/v1{path}{'&' if '?' in path else '?'}limit={limit}").raise_for_status()
        return len(queries)

    print(f"{'Request':40} median ms  p95 ms  queries for 5 and 50 rows")
    for template, paths in requests_of(client).items():
        client.get(paths[0])
        times_ms = []
        for path in paths:
            started = time.perf_counter()
            client.get(path).raise_for_status()
            times_ms.append(1000 * (time.perf_counter() - started))
        median, p95 = statistics.median(times_ms), statistics.quantiles(times_ms, n=20)[-1]
        counts = [count_queries(paths[0], limit) for limit in (5, 50)]
        print(f"{template:40} {median:9.0f} {p95:7.0f}  {counts}", flush=True)


def main() -> None:
    postgres, redis = Postgres(), Redis()
    with tempfile.TemporaryDirectory() as folder:
        urls = {"database_url": postgres.new_database(), "broker_url": redis.new_database()}
        lab = Lab(Path(folder), **urls)
        try:
            os.environ.update(lab.environment)
            originals = run_the_pipeline(lab.admin, Path(folder))
            copy_subjects(originals, range(SUBJECTS))
            measure(lab)
        finally:
            lab.stop()
            redis.stop()
            postgres.close()


if __name__ == "__main__":
    main()
