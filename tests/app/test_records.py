import pytest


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
    lab.educator.ok(
        "PUT", f"/subjects/{subject['id']}", {"code": subject["code"], "level": "expert"}
    )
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
