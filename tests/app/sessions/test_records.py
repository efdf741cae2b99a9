from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.databases import on_both

pytestmark = on_both


def test_consent_is_never_assumed(lab):
    subject = lab.educator.add_subject()
    assert (subject["consent_training"], subject["consent_example"]) == (False, False)


@pytest.mark.parametrize("name", ["Zoë 李 🧤", "=1+1", "<b>100%_", "'; DROP TABLE subject; --"])
def test_a_name_stays_text_and_can_be_searched_for(lab, name):
    subject = lab.educator.add_subject(name=name)
    assert lab.educator.read("/subjects", search=name)["items"] == [subject | {"name": name}]


def test_an_id_in_another_letter_case_is_the_same_id(lab):
    lab.educator.add_subject(code="007-ab")
    again = lab.educator.post("/subjects", json={"code": " 007-AB "})
    assert again.status_code == 409
    assert "007-AB" in again.json()["detail"]


@pytest.mark.parametrize(
    ("body", "field"),
    [({}, "code"), ({"code": "a\0b"}, "code"), ({"code": "x", "consent": True}, "consent")],
)
def test_a_bad_body_gets_a_problem_document_that_names_the_field(lab, body, field):
    response = lab.educator.post("/subjects", json=body)
    assert response.status_code == 422
    assert response.headers["content-type"] == "application/problem+json"
    assert [error["field"] for error in response.json()["errors"]] == [field]


def test_an_unknown_api_path_is_a_problem_and_not_a_page(lab):
    response = lab.educator.get("/nothing", headers={"Accept": "text/html,*/*"})
    assert (response.status_code, response.json()["status"]) == (404, 404)


def test_an_oversized_body_is_refused(lab):
    assert lab.educator.post("/tasks", json={"name": "x" * 2_000_000}).status_code == 413


def test_a_session_keeps_the_level_of_its_day(lab):
    subject = lab.educator.add_subject(level="novice")
    earlier = lab.educator.add_session(subject)
    lab.educator.edit(f"/subjects/{subject['id']}", level="expert")
    later = lab.educator.add_session(subject)
    unknown = lab.educator.add_session(subject, level=None)
    levels = [lab.educator.read(f"/sessions/{s['id']}")["level"] for s in (earlier, later, unknown)]
    assert levels == ["novice", "expert", None]


def test_pages_hold_each_session_once_with_the_latest_first(lab):
    subject, task = lab.educator.add_subject(), lab.educator.add_task()
    days = [f"2026-03-0{day}" for day in (2, 5, 1, 4, 3)]
    for day in days:
        lab.educator.add_session(subject, task, performed_on=day)
    pages = [
        lab.educator.read("/sessions", task_id=task["id"], limit=2, offset=o) for o in (0, 2, 4)
    ]
    assert [row["performed_on"] for page in pages for row in page["items"]] == sorted(days)[::-1]
    assert {page["total"] for page in pages} == {5}


@pytest.mark.parametrize("kind", ["subject", "task", "session"])
def test_the_second_of_two_edits_is_refused_and_loses_nothing(lab, kind):
    row = getattr(lab.educator, f"add_{kind}")()
    path, field = f"/{kind}s/{row['id']}", {"session": "kind"}.get(kind, "name")
    first = lab.educator.edit(path, **{field: "test" if kind == "session" else row["id"]})
    with pytest.raises(AssertionError, match=r"409.*Someone changed"):
        lab.admin.edit(path, revision=row["revision"], **{field: row[field]})
    assert lab.educator.read(path) == first


def test_a_repeated_creation_makes_one_record(lab, glove_file):
    subject, task = lab.educator.add_subject(), lab.educator.add_task()
    form, key = (
        {"subject_id": subject["id"], "task_id": task["id"]},
        {"Idempotency-Key": task["id"]},
    )
    with ThreadPoolExecutor(8) as pool:
        first, *others = pool.map(
            lambda _: lab.educator.ok("POST", "/sessions", form, headers=key), range(8)
        )
    assert others == [first] * 7
    assert (
        lab.educator.post("/sessions", json=form | {"kind": "test"}, headers=key).status_code == 422
    )
    for _ in range(2):
        file = {"file": ("a.csv", glove_file.read_bytes())}
        lab.educator.ok("POST", f"/sessions/{first['id']}/recordings", files=file, headers=key)
    assert len(lab.educator.report(first)["recordings"]) == 1


def test_moving_a_misfiled_session_is_audited_and_changes_who_sees_it(lab):
    session, right = lab.educator.add_session(), lab.educator.add_subject()
    wrong_trainee, path = lab.invite("trainee", session["subject"]), f"/sessions/{session['id']}"
    lab.educator.edit(path, subject_id=right["id"])
    [event] = lab.educator.read("/audit-events", target_id=session["id"])["items"]
    assert (event["action"], event["actor"]["name"]) == ("session.moved", "Educator")
    assert event["former_subject"] == session["subject"]
    assert wrong_trainee.get(path).status_code == 404


def test_a_trainee_uploads_their_own_practice_and_nothing_else(lab, glove_file):
    subject, task = lab.educator.add_subject(level="novice"), lab.educator.add_task()
    trainee = lab.invite("trainee", subject)
    session = trainee.add_session(subject, task)
    trainee.upload(session, "recordings", glove_file)
    assert trainee.report(session)["session"]["level"] == "novice"
    form = {"subject_id": subject["id"], "task_id": task["id"]}
    other = lab.educator.add_subject()["id"]
    for change in ({"kind": "test"}, {"level": "expert"}, {"subject_id": other}):
        assert trainee.post("/sessions", json=form | change).status_code == 403


def test_ready_made_tasks_can_be_created_as_they_are(lab):
    for task in lab.educator.read("/tasks/ready-made")["items"]:
        made = lab.educator.add_task(**task)
        assert (
            made["rubric"]["content"]["critical_errors"] == task["rubric"]["critical_errors"] != []
        )
