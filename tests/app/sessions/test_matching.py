"""What a file's name says of its subject, date and kind."""

from datetime import date
from uuid import uuid4

import pytest
from hypothesis import given, strategies as st

from app.people.subjects.schemas import SubjectName
from app.sessions.uploads.matching import Directory
from tests.support.databases import on_both

pytestmark = on_both

PEOPLE = {
    "S1": "Zoë Müller",
    "S10": "Ann Lee",
    "S11": "Ann Lee Smith",
    "0001": "Łukasz O'Brien",
    "R-7": "Sam Park",
    "R-8": "Sam Park",
    "2": "王伟",
    "15": "Иван Петров",
    "20240115": "",
}
DIRECTORY = Directory([SubjectName(id=uuid4(), code=c, name=n) for c, n in PEOPLE.items()])


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("s1_suture.mp4", "S1"),
        ("S10.csv", "S10"),
        ("S1_0.csv", "S1"),
        ("S100.csv", None),
        ("S1/IMG_0001.MOV", "S1"),
        ("0001 knots.mov", "0001"),
        ("IMG_0001.MOV", None),
        ("DJI_0001.mp4", None),
        ("MULLER, Zoe.mp4", "S1"),
        ("zoe-mueller.mp4", "S1"),
        ("Zoe\u0308Mu\u0308llerKnots.mp4", "S1"),
        ("lukasz_obrien.csv", "0001"),
        ("ann lee (2).mp4", "S10"),
        ("ann lee smith.mp4", "S11"),
        ("joann leeson.mp4", None),
        ("sam park r8.mp4", "R-8"),
        ("王伟_1.mp4", "2"),
        ("петров иван.mp4", "15"),
        ("subject 2 trial 15.csv", "2"),
        ("S1 2026-03-15 10.15.02.mov", "S1"),
        ("20240115.csv", "20240115"),
        ("20240115_103000.mp4", None),
    ],
)
def test_a_subject_is_chosen_by_a_whole_id_or_name(name, code):
    match = DIRECTORY.match(name)
    assert (match.subject and match.subject.code, match.candidates) == (code, [])


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("sam park.mp4", ["R-7", "R-8"]),
        ("S1 ann lee.mp4", ["S1", "S10"]),
        ("muller.mp4", ["S1"]),
        ("suture_2.mp4", ["2"]),
    ],
)
def test_doubt_gives_candidates_and_no_choice(name, codes):
    match = DIRECTORY.match(name)
    assert (match.subject, [each.code for each in match.candidates]) == (None, codes)


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("S1_2026-03-04.mp4", date(2026, 3, 4)),
        ("S1_2_2026-03-04.mp4", date(2026, 3, 4)),
        ("PXL_20260304_101502123.mp4", date(2026, 3, 4)),
        ("S1 4 Mar 2026.csv", date(2026, 3, 4)),
        ("March 4th, 2026.csv", date(2026, 3, 4)),
        ("25.03.2026.csv", date(2026, 3, 25)),
        ("03-25-2026.csv", date(2026, 3, 25)),
        ("03-04-2026.csv", None),
        ("26-03-04.csv", None),
        ("2026-02-30.csv", None),
        ("2099-01-01.csv", None),
        ("2026-03-04 2026-03-05.csv", None),
        ("20240115.csv", None),
    ],
)
def test_a_date_is_given_only_if_it_reads_one_way(name, day):
    assert DIRECTORY.match(name).performed_on == day


@given(st.text() | st.text("0123456789-_. /Smar\u017f"))
def test_no_name_gives_both_a_choice_and_candidates(name):
    match = DIRECTORY.match(name)
    assert not (match.subject and match.candidates)


def test_the_api_answers_for_each_name_in_order(lab):
    subject = lab.educator.add_subject(code=f"m{uuid4().hex[:8]}")
    names = [f"{subject['code']}_2026-03-04.MOV", "glove.csv", "notes.pdf"]
    matches = lab.educator.ok("POST", "/file-matches", {"names": names})
    assert [
        (m["subject"] and m["subject"]["id"], m["performed_on"], m["kind"]) for m in matches
    ] == [
        (subject["id"], "2026-03-04", "video"),
        (None, None, "recording"),
        (None, None, None),
    ]
    assert lab.educator.post("/file-matches", json={"names": ["a"] * 1001}).status_code == 422
