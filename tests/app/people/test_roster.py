"""Rosters as people save them, through the API."""

import io
import random
from uuid import uuid4

import openpyxl
import pytest

from app.people.roster import reading
from surehand.errors import InputError
from tests.support.databases import on_both

pytestmark = on_both


@pytest.fixture
def tag():
    """Keeps one test's ids and cohort apart from the others' in the shared lab."""
    return f"t{uuid4().hex[:7]}"


def send(lab, action, content, **query):
    data = content.encode() if isinstance(content, str) else content
    return lab.educator.post(f"/roster/{action}", files={"file": ("roster", data)}, params=query)


def preview(lab, content):
    return send(lab, "preview", content).raise_for_status().json()


def import_(lab, content, **query):
    return send(lab, "import", content, fingerprint=preview(lab, content)["fingerprint"], **query)


def found(lab, tag):
    return lab.educator.read("/subjects", search=tag)["items"]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return reading.read(tmp_path / "file", name="roster.csv")

    return read


def test_a_title_semicolons_zeros_and_a_formula_import_once_and_export_as_text(lab, tag):
    code = f"00{random.randrange(10**8, 10**9)}"
    text = (
        "Residents, autumn term\n\nStudent ID;Full name;Class;Pager;Research consent (Y/N)\n"
        f"{code};=SUM(A1) Zoë;{tag};12;Y\n{tag};'=quoted;{tag};13;\n"
    )
    first = preview(lab, text.replace("'=", "''="))
    assert [(row["row"], row["outcome"]) for row in first["rows"]] == [(4, "new"), (5, "new")]
    assert first["ignored_columns"] == ["Pager"]
    assert found(lab, tag) == []

    assert import_(lab, text.replace("'=", "''=")).json()["new"] == 2
    people = lab.educator.read("/subjects", cohort=tag)["items"]
    assert [
        (p["code"], p["name"], p["consent_research"], p["consent_training"]) for p in people
    ] == [
        (code, "=SUM(A1) Zoë", True, False),
        (tag, "'=quoted", False, False),
    ]

    as_csv, as_xlsx = (
        lab.educator.get(f"/roster.{kind}", params={"cohort": tag}).content
        for kind in ("csv", "xlsx")
    )
    assert f"{code},'=SUM(A1) Zoë," in as_csv.decode()
    cells = openpyxl.load_workbook(io.BytesIO(as_xlsx)).active[2][:2]
    assert [(c.value, c.data_type) for c in cells] == [(code, "s"), ("=SUM(A1) Zoë", "s")]
    assert [import_(lab, each).json()["unchanged"] for each in (as_csv, as_xlsx)] == [2, 2]
    assert lab.educator.read("/subjects", cohort=tag)["items"] == people


def test_importing_again_changes_only_the_cells_that_say_something(lab, tag):
    before = lab.educator.add_subject(
        code=tag, name="Ann", level="novice", consent_training=True, consent_example=True
    )
    result = import_(lab, f"id,name,level,consent_training\n{tag.upper()},,Expert,no\n").json()
    assert result["rows"][0]["changes"] == [
        {"field": "level", "before": "novice", "after": "expert"},
        {"field": "consent_training", "before": "yes", "after": "no"},
    ]
    after = before | {"level": "expert", "consent_training": False, "revision": 2}
    assert found(lab, tag) == [after]
    events = lab.admin.read("/audit-events", target_id=before["id"])["items"]
    assert "subject.consent_training_ended" in [event["action"] for event in events]


def test_a_new_level_corrects_past_sessions_only_on_request(lab, tag):
    session = lab.educator.add_session(lab.educator.add_subject(code=tag))
    import_(lab, f"ID,Level\n{tag},novice\n")
    assert lab.educator.read(f"/sessions/{session['id']}")["level"] is None
    import_(lab, f"ID,Level\n{tag},expert\n", correct_past_sessions=True)
    assert lab.educator.read(f"/sessions/{session['id']}")["level"] == "expert"


def test_a_blank_first_name_does_not_shorten_a_name(lab, tag):
    lab.educator.add_subject(code=tag, name="Ann Lee")
    assert preview(lab, f"id,first name,last name\n{tag},,Lee\n")["unchanged"] == 1


def test_bad_rows_are_named_by_number_and_nothing_is_imported(lab, tag):
    text = (
        f"id,email,consent research\n{tag}a,a@b.org,yes\n{tag}b,nobody,\n{tag}c,,maybe\n"
        f"{tag}A,,\n,c@d.org,\n"
    )
    errors = [row["error"] for row in preview(lab, text)["rows"]]
    assert errors[0] is None
    for error, cause in zip(errors[1:], ["email", "maybe", "row 2", "missing"], strict=True):
        assert cause in error
    refusal = import_(lab, text)
    assert refusal.status_code == 422
    assert "Row 3" in refusal.json()["detail"]
    assert found(lab, tag) == []


def test_an_id_whose_zeros_a_spreadsheet_dropped_is_ambiguous(lab):
    number = random.randrange(10**8, 10**9)
    lab.educator.add_subject(code=f"00{number}")
    [row] = preview(lab, workbook([["ID", "Name"], [number, "Ann"]]))["rows"]
    assert f"ambiguous: there is a subject 00{number}" in row["error"]
    both = preview(lab, f"id\n{number}\n00{number}\n")
    assert [row["outcome"] for row in both["rows"]] == ["new", "unchanged"]


def test_an_import_is_refused_if_a_subject_or_the_file_changed_since_its_preview(lab, tag):
    subject, text = lab.educator.add_subject(code=tag), f"id,name\n{tag},From the file\n"
    seen = preview(lab, text)["fingerprint"]
    assert send(lab, "import", text + "other,One\n", fingerprint=seen).status_code == 409
    edit = {"code": tag, "name": "By a colleague", "revision": 1}
    lab.admin.ok("PUT", f"/subjects/{subject['id']}", edit)
    assert send(lab, "import", text, fingerprint=seen).status_code == 409
    assert found(lab, tag)[0]["name"] == "By a colleague"


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("ID,Last name,First name\n7,Lee,Ann\n", {"name": "Ann Lee"}),
        ("ID,Name,Surname\n7,Leena,Lee\n", {"name": "Leena Lee"}),
        ("ID,Name,Surname\n7,Ann Lee,Lee\n", {"name": "Ann Lee"}),
        ("Student ID\n7\n", {}),
        ("id\tDominant hand\n7\tL\n", {"handedness": "left"}),
        ("id,name,consent,research consent withdrawn\n7,N/A,yes,yes\n", {}),
        ("id;name\r\n7;Zoë Müller\r\n".encode("cp1252"), {"name": "Zoë Müller"}),
        (workbook([["Notes"]], [["id", "Example consent"], [7, True]]), {"consent_example": True}),
    ],
    ids=range(8),
)
def test_common_spellings_are_understood(read, content, values):
    [entry] = read(content).entries
    assert (entry.values, entry.errors) == ({"code": "7"} | values, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1.23457E+11,Ann,", "Format the column as text"),
        ("7,Lee, Ann,note", "more cells"),
        ('7,Ann,"unclosed\n8,Bo,', "quote"),
        ("Total,12,", "total"),
        ("Printed by the registry,,", "note"),
        ("```", "note"),
        ("7,\x1b[32mAnn,", "damaged"),
        ("7,#REF!,", "spreadsheet error"),
    ],
)
def test_a_row_that_would_be_misread_is_an_error(read, row, cause):
    [entry] = read(f"id,name,notes\n{row}\n").entries
    assert cause in entry.errors[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,email\nAnn,a@b.org\n", "column named id"),
        (bytes(range(256)), "CSV or xlsx"),
        ("id,name\n", "no rows"),
        ("ID,Student number\n1,2\n", "mean the same"),
        (workbook([["id"], [1]], [["id"], [2]]), "2 sheets"),
        ("id\n" + "".join(f"{i}\n" for i in range(5001)), "more than 5,000"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
