"""Two servers and two workers that share only Postgres, Redis and the data folder."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.lab import PASSWORD, Client, Lab, upload_id_of
from tests.support.services import wait_until


@pytest.fixture(scope="module")
def machines(postgres, redis, tmp_path_factory):
    """Started at the same moment on an empty database, so that both try to migrate it."""
    shared = {
        "database_url": postgres.new_database(),
        "broker_url": redis.new_database(),
        "data_dir": tmp_path_factory.mktemp("volume"),
        "analysis_jobs": 1,
        "lease_seconds": 3,
    }
    folders = [tmp_path_factory.mktemp("machine") for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        starts = [pool.submit(Lab, folder, "--no-worker", **shared) for folder in folders]
    try:
        first, second = (start.result() for start in starts)
        for machine in (first, second):
            machine.run("worker", "--queue", "analysis")
        try:
            assert first.admin
        except AssertionError:  # Each start replaces the set-up link, so the later one holds.
            first, second = second, first
            assert first.admin
        yield first, second
    finally:
        for machine in (start.result() for start in starts if not start.exception()):
            machine.stop()
            print(machine.log.read_text())


@pytest.fixture(scope="module")
def clients(machines):
    return [Client(machine.url, machines[0].educator.token) for machine in machines]


def test_the_other_servers_set_up_link_makes_no_second_admin(machines):
    form = {"name": "Other", "email": "other@example.org", "password": PASSWORD}
    secret = machines[1].setup_link.split("#")[1]
    reply = Client(machines[1].url).post("/auth/set-up", json=form | {"secret": secret})
    assert reply.status_code in {401, 409}


def test_signing_in_or_out_on_one_server_holds_on_the_other(machines):
    here, there = (Client(machine.url) for machine in machines)
    here.ok("POST", "/auth/sign-in", {"email": "admin@example.org", "password": PASSWORD})
    there.cookies.update(here.cookies)
    assert there.get("/subjects").status_code == 200
    there.ok("POST", "/auth/sign-out")
    assert here.get("/subjects").status_code == 401


def test_an_upload_moves_between_servers_and_its_events_reach_both(clients, glove_file):
    (here, there), content = clients, glove_file.read_bytes()
    session = here.add_session()
    upload = upload_id_of(here.begin_upload("glove.csv", len(content)))
    there.continue_upload(upload, 0, content[:1000])
    assert here.ask_offset(upload).headers["Upload-Offset"] == "1000"
    here.continue_upload(upload, 1000, content[1000:])
    with here.stream("GET", f"/sessions/{session['id']}/events") as stream:
        recording = there.attach(session, "recordings", upload).json()
        jobs = (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:"))
        next(job for job in jobs if (job["kind"], job["state"]) == ("assess_session", "done"))
    assert recording["sha256"] == hashlib.sha256(content).hexdigest()
    assert here.report(session) == there.report(session)


def test_both_workers_take_a_share_and_no_job_is_done_twice(machines, clients, glove_file):
    sessions = [clients[0].add_session() for _ in range(4)]
    for client, session in zip(clients * 2, sessions, strict=True):
        client.upload(session, "recordings", glove_file)
    assert {clients[1].report(each)["session"]["status"] for each in sessions} == {"ready"}

    def done():
        logs = [machine.log.read_text().splitlines() for machine in machines]
        return [[line for line in log if "outcome=done" in line] for log in logs]

    jobs = clients[0].read("/jobs")["total"]
    wait_until(lambda: sum(map(len, done())) == jobs, seconds=10)
    assert all(done())
    assert not any("Traceback" in machine.log.read_text() for machine in machines)
