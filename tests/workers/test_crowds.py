"""Many things at once, and a database that goes away in the middle."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.services import Postgres, wait_until


def test_files_sent_together_to_one_session_are_all_measured(lab, simulated_files):
    together, in_turn = lab.educator.add_session(), lab.educator.add_session()
    files = [file for _, file in simulated_files[:6]]
    with ThreadPoolExecutor(len(files)) as pool:
        list(pool.map(lambda file: lab.educator.upload(together, "recordings", file), files))
    for file in files:
        lab.educator.upload(in_turn, "recordings", file)
    first, second = (lab.educator.report(session) for session in (together, in_turn))
    assert first["session"]["status"] == "ready"
    assert first["glove"]["metrics"] == second["glove"]["metrics"] != []


def test_a_restart_of_postgres_loses_no_upload_and_fails_no_job(new_lab, redis, simulated_files):
    postgres = Postgres()
    try:
        urls = {"database_url": postgres.new_database(), "broker_url": redis.new_database()}
        lab = new_lab(lease_seconds=4, **urls)
        client = lab.educator
        sessions = [client.add_session() for _ in simulated_files]
        for session, (_, file) in zip(sessions, simulated_files, strict=True):
            client.upload(session, "recordings", file)
        wait_until(lambda: client.read("/jobs", state="running")["total"])
        postgres.stop()
        assert client.get("/health").status_code == 503
        postgres.start()
        wait_until(lambda: client.get("/health").is_success, ignoring=httpx.TransportError)
        for session in sessions:
            report = client.report(session)
            assert report["session"]["status"] == "ready"
            assert report["glove"]["metrics"]
        lab.stop()
    finally:
        postgres.close()
