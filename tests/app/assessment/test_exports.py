"""Summaries as PDF, and the research export."""

import csv
import io
from datetime import date, timedelta
from types import SimpleNamespace
from uuid import uuid4

import openpyxl
import pytest
from pypdf import PdfReader
from sqlalchemy import event

from app.assessment.exports import research, summaries, typesetting
from app.assessment.progress.models import SignOff
from app.assessment.ratings.models import Rating
from app.core.database import transaction
from app.core.queries import add
from app.people.models import Account, Subject
from app.sessions.comments.models import Comment
from app.sessions.models import Session
from app.sessions.tasks.models import Rubric, Task
from app.sessions.tasks.rubrics import RubricContent
from surehand import __version__

ITEMS = [{"label": label, "anchors": [""] * 5} for label in ("=Bite", "Knot")]
RUBRIC = {"items": ITEMS, "checklist": ["Loads the needle"], "critical_errors": ["Knot slips"]}


def rate(lab, session, task, points, *, error=False):
    form = {"rubric_id": task["rubric"]["id"], "points": points, "blind": True}
    form |= {"checklist": [True], "critical_errors": [error]}
    lab.educator.ok("PUT", f"/sessions/{session['id']}/rating", form)


@pytest.fixture(scope="module")
def term(lab, glove_file):
    """Ann consents to research and has three sessions, one in the bin. Bo does not consent."""
    staff, cohort = lab.educator, uuid4().hex
    task, other = staff.add_task(rubric=RUBRIC), staff.add_task()
    ann = staff.add_subject(name="Ann #panic() *Lee*", cohort=cohort, consent_research=True)
    bo = staff.add_subject(name="Bo Private", cohort=cohort)
    binned = staff.add_session(ann, task, performed_on="2026-01-01")
    staff.add_session(ann, other, performed_on="2026-03-01")
    session = staff.add_session(ann, task, performed_on="2026-03-11", kind="test")
    staff.upload(session, "recordings", glove_file, name="secret-file.csv")
    rate(lab, session, task, [4, 2], error=True)
    for each in (binned, staff.add_session(bo, task)):
        rate(lab, each, task, [1, 1])
    staff.ok("POST", f"/sessions/{session['id']}/comments", {"text": "Square the $knot$"})
    staff.ok("POST", f"/subjects/{ann['id']}/sign-offs/{other['id']}", {"note": "Seen in theatre"})
    staff.ok("DELETE", f"/sessions/{binned['id']}")
    report = staff.report(session)
    return SimpleNamespace(cohort=cohort, task=task, ann=ann, bo=bo, report=report)


def pages(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_summary_shows_peoples_words_as_they_wrote_them(lab, term):
    [page] = pages(lab.educator.get(f"/subjects/{term.ann['id']}/summary.pdf").content)
    for words in ("Ann #panic() *Lee*", "Square the $knot$", "Seen in theatre", "Knot slips"):
        assert words in page
    assert "6 of 10 points" in page
    assert "Motion does not show" in page
    assert "SIMULATED" not in page


def test_a_cohort_has_a_page_each_and_a_trainee_gets_only_their_own(lab, term):
    both = pages(lab.educator.get("/exports/summaries.pdf", params={"cohort": term.cohort}).content)
    assert sorted("Bo Private" in page for page in both) == [False, True]
    bo = lab.invite("trainee", term.bo)
    codes = [bo.get(f"/subjects/{s['id']}/summary.pdf").status_code for s in (term.bo, term.ann)]
    assert codes == [200, 404]
    assert lab.educator.get("/exports/summaries.pdf?cohort=nobody").status_code == 404


def test_research_rows_hold_each_figure_with_what_measured_it(lab, term):
    data = rows(lab.educator.get("/exports/research.csv", params={"task_id": term.task["id"]}))
    assert {(r["session"], r["attempt"], r["day"], r["kind"]) for r in data} == {
        ("2", "1", "10", "test")
    }
    assert [(r["measure"], r["item"], float(r["value"])) for r in data if r["rater"]] == [
        ("rating_total", "", 6),
        ("rating_item", "'=Bite", 4),
        ("rating_item", "Knot", 2),
        ("checklist_step", "Loads the needle", 1),
        ("critical_error", "Knot slips", 1),
    ]
    shown = {m["key"]: (m["value"], m["unit"]) for m in term.report["glove"]["metrics"]}
    glove = {r["measure"]: (float(r["value"]), r["unit"]) for r in data if r["source"] == "glove"}
    assert glove == {key: pair for key, pair in shown.items() if pair[0] is not None} != {}
    assert all(r["measured_by"] for r in data)
    defined = {r["name"] for r in rows(lab.educator.get("/exports/dictionary.csv"))}
    assert defined >= {*data[0], *(r["measure"] for r in data)}


def test_nothing_in_a_research_export_names_anyone(lab, term):
    as_csv, as_xlsx = (
        lab.educator.get(f"/exports/research.{kind}", params={"cohort": term.cohort})
        for kind in ("csv", "xlsx")
    )
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx.content))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert book.sheetnames == ["Data", "Dictionary", "Methods"]
    assert book["Data"].max_row == len(rows(as_csv)) + 1
    assert "f" not in {cell.data_type for cell in cells}
    assert len({row["subject"] for row in rows(as_csv)}) == 1
    everything = as_csv.text + " ".join(str(cell.value) for cell in cells)
    private = [term.ann["code"], term.ann["id"], term.cohort, lab.educator.account["id"][:8]]
    private += ["Lee", "Educator", "2026-", "secret-file", "Square", "theatre"]
    assert [each for each in private if each in everything] == []
    events = lab.admin.read("/audit-events", target_id=lab.educator.account["id"])["items"]
    assert "account.exported_research" in [each["action"] for each in events]


def test_the_methods_name_versions_and_count_who_is_left_out(lab, term):
    methods = lab.educator.read("/exports/methods", cohort=term.cohort)
    counts = [methods[key] for key in ("subjects_included", "subjects_left_out", "sessions")]
    assert counts == [1, 1, 2]
    for words in (f"Surehand {__version__}", "metric version 1", "2 items", "1 of them blind"):
        assert words in methods["paragraph"]


def busy_resident(db, *, tasks, name="W" * 255):
    """Someone with more of everything, at greater length, than a page has room for."""
    long = "WIDE WORDS " * 22
    rater = add(db, Account(email=uuid4().hex, name=long, role="educator"))
    consents = {f"consent_{each}": True for each in ("training", "research", "example")}
    fields = {"code": uuid4().hex, "email": "", "cohort": long, "handedness": "left"}
    subject = add(db, Subject(name=name, **fields, **consents))
    items = [{"label": long, "anchors": [""] * 5}] * 30
    content = RubricContent(items=items, checklist=[], critical_errors=[long])
    for _ in range(tasks):
        texts = {"name": long + uuid4().hex, "description": "", "camera_advice": ""}
        task = add(db, Task(**texts, double_rating_share=0))
        rubric = add(db, Rubric(task_id=task.id, version=1, content=content))
        ids = {"subject_id": subject.id, "task_id": task.id}
        add(db, SignOff(**ids, signed_by=rater, note=long))
        for day in range(4):
            on = date(2026, 1, 1) + timedelta(day)
            session = add(db, Session(**ids, performed_on=on, kind="test"))
            given = {"points": [3] * 30, "checklist": [], "critical_errors": [True], "score": 90}
            given |= {"blind": True, "failed": True, "scale": rubric.scale, "rubric": rubric}
            db.add(Rating(session_id=session.id, rater=rater, **given))
            db.add(Comment(session_id=session.id, author=rater, text=long * 9))
    db.flush()
    return subject


def test_any_amount_of_data_fits_one_page_and_takes_the_same_queries(database, monkeypatch):
    monkeypatch.setattr(summaries, "settings", lambda: SimpleNamespace(demo=True))
    statements, counts = [], []
    event.listen(database, "before_cursor_execute", lambda *call: statements.append(call[2]))
    for tasks in (1, 12):
        with transaction() as db:
            busy_resident(db, tasks=tasks)
        statements.clear()
        with transaction() as db:
            content = summaries.as_pdf(db, summaries.residents(db, ""))
            list(research.sheet(research.load(db, research.Scope(None, ""))).rows)
        counts.append(len(statements))
    assert counts[0] == counts[1]
    assert ["SIMULATED" in page for page in pages(content)] == [True, True]
    assert any("Other tasks: 5 signed off, 1 absent." in page for page in pages(content))


def test_a_name_that_no_font_can_show_is_spelt_in_latin_letters(database, monkeypatch):
    import typst

    embedded = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typesetting, "_fonts", lambda: embedded)
    monkeypatch.setattr(typesetting, "_has_glyph", typesetting._has_glyph.__wrapped__)
    with transaction() as db:
        people = [busy_resident(db, tasks=0, name=name) for name in ("王伟", "Zoë Иванова")]
        respelt, kept = pages(summaries.as_pdf(db, people))
    assert "WangWei" in respelt
    assert "Zoë Иванова" in kept
    assert ["Latin letters" in page for page in (respelt, kept)] == [True, False]
