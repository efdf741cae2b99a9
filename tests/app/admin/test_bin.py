from datetime import timedelta

import pytest

from app.admin.bin import service
from app.core.columns import now
from app.core.database import see_the_bin, transaction
from app.core.queries import add
from app.people.models import Subject
from app.people.subjects.schemas import SubjectInput
from app.sessions.models import Session
from app.sessions.tasks import service as tasks
from app.sessions.tasks.schemas import TaskInput
from tests.support.databases import on_both

pytestmark = on_both


@pytest.fixture
def report(lab, glove_file):
    subject = lab.educator.add_subject(level="novice", consent_training=True)
    session = lab.educator.add_session(subject)
    lab.educator.upload(session, "recordings", glove_file)
    return lab.educator.report(session)


def test_a_deleted_session_counts_nowhere_and_comes_back_whole(lab, report):
    client, session = lab.educator, report["session"]
    task_id, subject_id = session["task"]["id"], session["subject"]["id"]

    def counts():
        progress = client.read(f"/subjects/{subject_id}/progress", task_id=task_id)["items"][0]
        return [
            client.read("/sessions", task_id=task_id)["total"],
            client.read(f"/tasks/{task_id}/training-data")["sessions"],
            progress["standing"]["practices"],
            int(client.get(f"/recordings/{report['recordings'][0]['id']}/original").is_success),
        ]

    client.ok("DELETE", f"/sessions/{session['id']}")
    assert counts() == [0] * 4
    assert client.read("/bin")["items"][0]["id"] == session["id"]
    client.ok("POST", f"/bin/{session['id']}/restore")
    restored = client.report(session)
    assert counts() == [1] * 4
    assert restored["glove"]["metrics"] == report["glove"]["metrics"]
    assert restored["recordings"][0]["analysis"] == report["recordings"][0]["analysis"]


def test_a_file_deleted_earlier_stays_in_the_bin_when_its_session_returns(lab, report):
    client, session, recording = lab.educator, report["session"], report["recordings"][0]
    client.ok("DELETE", f"/recordings/{recording['id']}")
    assert client.report(session)["glove"]["metrics"] == []
    client.ok("DELETE", f"/sessions/{session['id']}")
    assert client.post(f"/bin/{recording['id']}/restore").status_code == 409
    client.ok("POST", f"/bin/{session['id']}/restore")
    assert client.report(session)["recordings"] == []
    client.ok("POST", f"/bin/{recording['id']}/restore")
    assert client.report(session)["glove"]["metrics"] == report["glove"]["metrics"]


def test_an_admin_can_destroy_what_is_in_the_bin_and_nothing_else(lab, report):
    session_id = report["session"]["id"]
    folder = lab.data_dir / "files" / report["recordings"][0]["id"].replace("-", "")
    assert lab.admin.delete(f"/bin/{session_id}").status_code == 404
    lab.educator.ok("DELETE", f"/sessions/{session_id}")
    assert lab.educator.delete(f"/bin/{session_id}").status_code == 403
    assert folder.exists()
    lab.admin.ok("DELETE", f"/bin/{session_id}")
    assert not folder.exists()


def test_the_bin_keeps_things_for_30_days(database):
    with transaction() as db:
        shared = {
            "subject": add(db, Subject(**SubjectInput(code="1").model_dump())),
            "task": tasks.create(db, TaskInput(name="Task")),
            "performed_on": now().date(),
            "kind": "test",
        }
        live, recent, _ = (
            add(db, Session(**shared, binned_at=days and now() - timedelta(days=days))).id
            for days in (None, 29, 31)
        )
    with transaction() as db:
        service.empty_overdue(db)
    with transaction() as db:
        see_the_bin(db)
        assert {session.id for session in db.query(Session)} == {live, recent}
