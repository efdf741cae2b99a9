import hashlib
from contextlib import suppress

import pytest
from sqlalchemy import create_engine, make_url, select

import app.main  # noqa: F401
from app.core.columns import Record
from surehand.detector.synthetic.video import write_demo_video
from surehand.glove.simulation import simulate_lab, write_csv
from tests.support.databases import on_both
from tests.support.services import wait_until

PERSON = {"code": "ZQ-90817", "name": "Erasable Subject", "email": "erasable@example.org"}


def everything_stored(lab):
    """Every byte of the data folder, which on one computer has the database, and every row."""
    files, rows = [], b""
    for path in lab.data_dir.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):  # Jobs' scratch files come and go.
            files.append(path.read_bytes())
    if url := lab.environment.get("SUREHAND_DATABASE_URL"):
        engine = create_engine(make_url(url).set(drivername="postgresql+psycopg"))
        with engine.connect() as connection:
            for table in Record.metadata.tables.values():
                rows += str(connection.execute(select(table)).all()).encode()
        engine.dispose()
    return files, b"".join([rows, *files])


def owners(lab):
    return set(lab.data_dir.glob("files/*"))


def flags_of_detectors(lab):
    detectors = lab.educator.read("/detectors")["items"]
    return {each["id"]: each["learnt_from_erased"] for each in detectors}


@pytest.fixture(scope="module")
def their_files(tmp_path_factory):
    """Two recordings and a video whose content no other test brings into the lab."""
    folder = tmp_path_factory.mktemp("theirs")
    gloves = [folder / "first.csv", folder / "second.csv"]
    for session, path in zip(
        simulate_lab(subjects=3, sessions=1, seed=90817), gloves, strict=False
    ):
        write_csv(session.recording, path)
    write_demo_video(folder / "hands.mp4", seed=90817, seconds=4)
    return *gloves, folder / "hands.mp4"


@on_both
def test_erasure_leaves_no_trace_and_flags_the_models_that_learnt_from_them(
    lab, database_kind, simulated_files, their_files
):
    client, sessions = lab.educator, []
    first, second, footage = their_files
    client.wait_for_jobs()
    owners_before, detectors_before = owners(lab), flags_of_detectors(lab)
    task = client.add_task()
    for index, (truth, file) in enumerate(simulated_files[:4]):
        fields = PERSON if index == 0 else {}
        subject = client.add_subject(level=truth.level, consent_training=True, **fields)
        sessions.append(client.add_session(subject, task))
        client.upload(
            sessions[-1], "recordings", file if index else first, name=f"{subject['code']}.csv"
        )
    theirs, person = sessions[0], sessions[0]["subject"]
    trainee = lab.invite("trainee", person, email=PERSON["email"])
    video = client.upload(theirs, "videos", footage, name="Erasable Subject.mp4")
    binned = client.add_session(person, task)
    client.upload(binned, "recordings", second, name="ZQ-90817 again.csv")
    client.ok("DELETE", f"/sessions/{binned['id']}")
    client.rate(theirs, 3)
    client.ok("POST", f"/sessions/{theirs['id']}/comments", {"text": "Well done, Erasable Subject"})
    client.ok("POST", f"/subjects/{person['id']}/sign-offs/{task['id']}", {"note": "ZQ-90817 ok"})
    model = client.ok("POST", "/skill-models", {"task_id": task["id"]})
    # A real cycle is slow. test_refinements.py erases the rows of one on both databases, and the
    # browser's test_review.py erases someone from whom a real one has learnt.
    refining = database_kind == "sqlite"
    if refining:
        started = client.ok("POST", "/refinements", {"video_ids": [video["id"]], "cycles": 50})
        refinement = f"/refinements/{started['id']}"
        wait_until(lambda: any(lab.data_dir.glob("refinements/*/*/frames.npz")), seconds=240)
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
    flags = flags_of_detectors(lab)
    refined = flags.keys() - detectors_before.keys()
    assert flags == detectors_before | dict.fromkeys(refined, True)
    if refining:
        assert "erased" in client.read(refinement)["cycles"][-1]["job"]["error"]
    assert client.report(sessions[1])["glove"]["metrics"]
    wait_until(lambda: not lab.job_processes("training"))
    wait_until(lambda: not any((lab.data_dir / "refinements").iterdir()))
    files, stored = everything_stored(lab)
    assert [each for each in identifiers if each in stored] == []
    for content in (path.read_bytes() for path in their_files):
        assert content not in files
        assert hashlib.sha256(content).hexdigest().encode() not in stored
    # Three other people's recordings, and the flagged detectors' weights.
    assert len(owners(lab) - owners_before) == 3 + len(refined)


@on_both
def test_a_former_rater_who_is_now_a_trainee_is_refused_with_the_cause(lab):
    subject = lab.educator.add_subject()
    rater = lab.invite("educator", subject)
    rater.rate(lab.educator.add_session(), 3)
    form = {key: rater.account[key] for key in ("email", "name", "subject_id", "revision")}
    lab.admin.ok("PUT", f"/accounts/{rater.account['id']}", form | {"role": "trainee"})
    refusal = lab.admin.post(f"/subjects/{subject['id']}/erase", json={"code": subject["code"]})
    assert (refusal.status_code, "unlink it first" in refusal.text) == (409, True)
