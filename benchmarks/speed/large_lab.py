"""Reading, exporting and looking after a lab of thousands of sessions.

It is filled on Postgres. Its backup is restored into SQLite, where the API is timed again.
"""

import os
import time
from functools import partial
from typing import Any
from unittest import mock

import psutil

from benchmarks import backup, scale
from benchmarks.speed.bench import API, COMMAND, PAGE, Bench, load
from tests.support.lab import Client, Lab
from tests.support.services import Postgres, Redis

# Each feature's path in the API, and its page if it has one.
READS = {
    "Sessions": ("/sessions", "/"),
    "Subjects": ("/subjects", "/subjects"),
    "Videos": ("/videos", None),
    "Jobs": ("/jobs", None),
    "Camera set-ups and detectors": ("/cameras", "/detectors"),
    "Datasets": ("/datasets", None),
    "Rating queue": ("/rating-queue", "/rate"),
    "Dashboard": ("/dashboard", "/dashboard"),
    "Report": ("/sessions/{id}/report", "/sessions/{id}"),
    "Progress": ("/subjects/{subject[id]}/progress", "/subjects/{subject[id]}"),
    "A task's pass-mark options": ("/tasks/{task[id]}/pass-mark-options", "/tasks/{task[id]}"),
    "A task's rater agreement": ("/tasks/{task[id]}/agreement", None),
    "A task's training data": ("/tasks/{task[id]}/training-data", "/skill-models"),
    "A task's figures": ("/tasks/{task[id]}/figures", "/figures"),
    "Audit log": ("/audit-events", "/audit"),
    "Status": ("/status", "/status"),
}
EXPORTS = {
    "Roster as xlsx": "/roster.xlsx",
    "Methods paragraph": "/exports/methods",
    "A task's research data as CSV": "/exports/research.csv?task_id={task[id]}",
    "A task's research data as xlsx": "/exports/research.xlsx?task_id={task[id]}",
    "A subject's PDF": "/subjects/{subject[id]}/summary.pdf",
    "A cohort's PDF, of 54 pages": "/exports/summaries.pdf?cohort=C0",
}
_IDLE_S = 10


def measure(bench: Bench) -> None:
    bench.callback((postgres := Postgres()).close)
    bench.callback((redis := Redis()).stop)
    bench.settings = {"database_url": postgres.new_database(), "broker_url": redis.new_database()}
    bench.enter_context(mock.patch.dict(os.environ, bench.lab.environment))
    api, filled = bench.api, 0
    assert bench.lab.educator  # A second rater.
    originals = scale.run_the_pipeline(api, bench.folder, seed=bench.seed)
    for sessions in bench.sizes(2000, "sessions"):
        scale.copy_subjects(
            originals, range(*(n // scale.SESSIONS_EACH for n in (filled, sessions)))
        )
        backup.fill(gigabytes=(sessions - filled) / 20_000)
        filled = sessions
        session = api.read("/sessions", limit=1, offset=sessions // 2)["items"][0]
        _read(bench, api, API, session)
        with bench.new_page() as page:
            for feature, (_, path) in READS.items():
                if path:
                    bench.repeat(feature, PAGE, partial(load, page, path.format(**session)))
        for feature, path in EXPORTS.items():
            bench.repeat(feature, API, partial(_get, api, path.format(**session)))
        _erase(bench, session["task"])
        with bench.table.surviving("The restored lab", ""):
            _restore(bench, session)


def _get(client: Client, path: str) -> None:
    client.get(path, timeout=None).raise_for_status()


def _read(bench: Bench, client: Client, interface: str, session: dict[str, Any]) -> None:
    for feature, (path, _) in READS.items():
        bench.repeat(feature, interface, partial(_get, client, path.format(**session)))


def _erase(bench: Bench, task: dict[str, Any]) -> None:
    """A real subject, since the copied ones share their files."""
    api, subject = bench.api, bench.api.add_subject()
    for _ in range(2 * bench.times):
        api.upload(api.add_session(subject, task), "recordings", bench.folder / "glove.csv")
    bench.finish_jobs()
    with bench.timing("Erasure", API, size=f"2 of {bench.size}"):
        api.ok("POST", f"/subjects/{subject['id']}/erase", {"code": subject["code"]})


def _restore(bench: Bench, session: dict[str, Any]) -> None:
    backups, folder, size = bench.new_path(), bench.new_path(), f"{bench.size}, 0.1 GB"
    folder.mkdir()
    for feature, arguments in (("Backup", ["backup", backups]), ("Check", ["check"])):
        with bench.timing(feature, COMMAND, size=size):
            bench.run(*arguments)
    on_sqlite = {name: value for name, value in os.environ.items() if "SUREHAND_" not in name}
    with bench.timing("Restore into SQLite", COMMAND, size=size):
        bench.run("restore", backups, "--data-dir", folder / "data", environment=on_sqlite)
    started = time.perf_counter()
    lab = Lab(folder)
    try:
        bench.record("The server is ready", "API, SQLite", time.perf_counter() - started, limit=3)
        server = psutil.Process(lab.server.pid)
        spent = sum(server.cpu_times()[:2])
        time.sleep(_IDLE_S)
        idling = sum(server.cpu_times()[:2]) - spent
        bench.record(f"The server's CPU time in {_IDLE_S} idle seconds", "SQLite", idling)
        # A restore revokes every token.
        with Client(lab.url) as client:
            client.ok("POST", "/auth/sign-in", bench.credentials)
            _read(bench, client, "API, SQLite", session)
    finally:
        lab.stop()
