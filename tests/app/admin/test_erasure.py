import hashlib

from sqlalchemy import create_engine, make_url, select

import app.main  # noqa: F401
from app.core.columns import Record
from tests.support.services import wait_until

PERSON = {"code": "ZQ-90817", "name": "Erasable Subject", "email": "erasable@example.org"}


def everything_stored(lab):
    """Every byte of the data folder, which on one computer has the database, and every row."""
    files = [path.read_bytes() for path in lab.data_dir.rglob("*") if path.is_file()]
    rows = b""
    if url := lab.environment.get("SUREHAND_DATABASE_URL"):
        engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        with engine.connect() as connection:
            for table in Record.metadata.tables.values():
                rows += str(connection.execute(select(table)).all()).encode()
        engine.dispose()
    return files, b"".join([rows, *files])


def test_erasure_leaves_no_trace_and_flags_the_models_that_learnt_from_them(
    new_lab, backend, database_kind, simulated_files, video_file
):
    lab = new_lab(**backend())
    client, sessions = lab.educator, []
    task = client.add_task()
    for index, (truth, file) in enumerate(simulated_files[:4]):
        fields = PERSON if index == 0 else {}
        subject = client.add_subject(level=truth.level, consent_training=True, **fields)
        sessions.append(client.add_session(subject, task))
        client.upload(sessions[-1], "recordings", file, name=f"{subject['code']}.csv")
    theirs, person = sessions[0], sessions[0]["subject"]
    trainee = lab.invite("trainee", person, email=PERSON["email"])
    video = client.upload(theirs, "videos", video_file, name="Erasable Subject.mp4")
    binned = client.add_session(person, task)
    client.upload(binned, "recordings", simulated_files[5][1], name="ZQ-90817 again.csv")
    client.ok("DELETE", f"/sessions/{binned['id']}")
    client.rate(theirs, 3)
    client.ok("POST", f"/sessions/{theirs['id']}/comments", {"text": "Well done, Erasable Subject"})
    client.ok("POST", f"/subjects/{person['id']}/sign-offs/{task['id']}", {"note": "ZQ-90817 ok"})
    model = client.ok("POST", "/skill-models", {"task_id": task["id"]})
    # A real cycle is slow. test_refinements.py erases the rows of one on both databases.
    refining = database_kind == "sqlite"
    if refining:
        started = client.ok("POST", "/refinements", {"video_ids": [video["id"]], "cycles": 50})
        refinement = f"/refinements/{started['id']}"
        wait_until(lambda: len(client.read(refinement)["cycles"]) > 1, seconds=240)
    wait_until(lambda: client.read(f"/skill-models/{model['id']}")["card"], seconds=240)
    client.report(theirs)
    identifiers = [value.encode() for value in PERSON.values()]
    assert all(each in everything_stored(lab)[1] for each in identifiers)

    erase = f"/subjects/{person['id']}/erase"
    assert lab.admin.post(erase, json={"code": "someone else"}).status_code == 422
    assert client.post(erase, json={"code": PERSON["code"]}).status_code == 403
    lab.admin.ok("POST", erase, {"code": PERSON["code"]})

    assert trainee.get("/me").status_code == 401
    assert client.read(f"/skill-models/{model['id']}")["learnt_from_erased"]
    flags = [each["learnt_from_erased"] for each in client.read("/detectors")["items"]]
    assert flags[-1] is False
    if refining:
        assert set(flags[:-1]) == {True}
        assert "erased" in client.read(refinement)["cycles"][-1]["job"]["error"]
    assert client.report(sessions[1])["glove"]["metrics"]
    [worker] = lab.workers("training")
    wait_until(lambda: not [job for forker in worker.children() for job in forker.children()])
    wait_until(lambda: not any((lab.data_dir / "refinements").iterdir()))
    files, stored = everything_stored(lab)
    assert [each for each in identifiers if each in stored] == []
    originals = (simulated_files[0][1], simulated_files[5][1], video_file)
    for content in (path.read_bytes() for path in originals):
        assert content not in files
        assert hashlib.sha256(content).hexdigest().encode() not in stored
    # Three other people's recordings, and the flagged detectors' weights.
    assert len(list((lab.data_dir / "files").iterdir())) == 3 + len(flags) - 1


def test_a_former_rater_who_is_now_a_trainee_is_refused_with_the_cause(lab):
    subject = lab.educator.add_subject()
    rater = lab.invite("educator", subject)
    rater.rate(lab.educator.add_session(), 3)
    form = {key: rater.account[key] for key in ("email", "name", "subject_id", "revision")}
    lab.admin.ok("PUT", f"/accounts/{rater.account['id']}", form | {"role": "trainee"})
    refusal = lab.admin.post(f"/subjects/{subject['id']}/erase", json={"code": subject["code"]})
    assert (refusal.status_code, "unlink it first" in refusal.text) == (409, True)
