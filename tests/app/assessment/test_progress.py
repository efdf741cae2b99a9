from datetime import timedelta

import pytest

from app.assessment.progress.measures import measure_on
from app.core.columns import now
from surehand.tracking.results import video_basis
from tests.support.databases import on_both, on_postgres, on_sqlite

pytestmark = on_both


@pytest.fixture
def task(lab):
    return lab.educator.add_task()


def history(lab, task, totals, *, kind="practice", days_ago=0, critical=False, **subject):
    """A new subject with one rated session for each total."""
    person = lab.educator.add_subject(cohort=task["name"], **subject)
    for total in totals:
        day = str(now().date() - timedelta(days=days_ago))
        session = lab.educator.add_session(person, task, kind=kind, performed_on=day)
        lab.educator.rate(session, total, critical=critical)
    return person


def set_mark(lab, task, **form):
    return lab.educator.post(f"/tasks/{task['id']}/pass-marks", json={"replaces_version": 0} | form)


def progress(lab, person, task):
    return lab.educator.read(f"/subjects/{person['id']}/progress", task_id=task["id"])["items"][0]


def test_the_dashboard_tells_who_is_ready_improving_stalled_or_absent(lab, task):
    set_mark(lab, task, cutoff=18)
    people = {
        "a ready": history(lab, task, [12, 18, 20], kind="test"),
        "b improving": history(lab, task, [8, 11, 14]),
        "c stalled": history(lab, task, [12, 12, 11]),
        "d absent": history(lab, task, [8, 11, 14], days_ago=30),
        "e absent": history(lab, task, []),
        "f starting": history(lab, task, [25, 25]),
        "g stalled": history(lab, task, [25, 25], kind="test", critical=True),
    }
    found = {
        row["subject"]["id"]: standing["status"]
        for row in lab.educator.read("/dashboard", cohort=task["name"])["items"]
        for standing in row["standings"]
        if standing["task_id"] == task["id"]
    }
    assert found == {person["id"]: name[2:] for name, person in people.items()}


def test_contrasting_groups_counts_each_person_once_and_marks_are_versioned(lab, task):
    assert "3 novices and 3 experts" in set_mark(lab, task).json()["detail"]
    for level, people in (("novice", [[8] * 4, [10], [12]]), ("expert", [[18], [20], [22]])):
        for totals in people:
            history(lab, task, totals, level=level)
    first = set_mark(lab, task).json()
    assert (first["cutoff"], first["method"]) == (pytest.approx(15), "contrasting_groups")
    assert set_mark(lab, task, cutoff=17).status_code == 409
    set_mark(lab, task, cutoff=17, replaces_version=1)
    versions = lab.educator.read(f"/tasks/{task['id']}/pass-marks")["items"]
    assert [(each["version"], each["method"]) for each in versions[:1]] == [(2, "by_hand")]
    assert versions[1] == first


@on_postgres
def test_a_fast_stitch_does_not_pass_unseen_or_with_a_critical_error(lab, task, glove_file):
    session = lab.educator.add_session(task=task, kind="test")
    lab.educator.upload(session, "recordings", glove_file)
    lab.educator.report(session)
    assert set_mark(lab, task, measure="glove.duration", cutoff=600).is_success
    assert lab.educator.report(session)["feedback"]["outcome"] == "awaiting_rating"
    lab.educator.rate(session, 5)
    assert lab.educator.report(session)["feedback"]["outcome"] == "passed"
    lab.admin.rate(session, 5, critical=True)
    feedback = lab.educator.report(session)["feedback"]
    assert feedback["outcome"] == "critical_error"
    assert task["rubric"]["content"]["critical_errors"][0] in feedback["practise"]


def test_a_curve_and_a_mark_never_mix_two_rubrics(lab, task):
    set_mark(lab, task, cutoff=8)
    person, content = history(lab, task, [15, 20]), task["rubric"]["content"]
    lab.educator.edit(f"/tasks/{task['id']}", rubric=content | {"checklist": ["Wears gloves"]})
    lab.educator.rate(lab.educator.add_session(person, task), 5)
    [curve] = progress(lab, person, task)["curves"]
    assert ([point["value"] for point in curve["points"]], curve["cutoff"]) == ([15, 20, 25], 8)

    lab.educator.edit(f"/tasks/{task['id']}", rubric=content | {"items": content["items"][:2]})
    lab.educator.rate(lab.educator.add_session(person, task), 5)
    [curve] = progress(lab, person, task)["curves"]
    assert [(point["value"], point["outcome"]) for point in curve["points"]] == [(10, "not_judged")]
    assert (curve["left_out"], curve["cutoff"]) == (3, None)


def test_a_person_signs_off_once_and_can_take_it_back(lab, task):
    person = history(lab, task, [20])
    path = f"/subjects/{person['id']}/sign-offs/{task['id']}"
    lab.educator.ok("POST", path, {"note": "Seen in theatre"})
    assert lab.admin.post(path, json={}).status_code == 409
    assert progress(lab, person, task)["standing"]["reason"] == "Signed off by Educator."
    lab.educator.ok("DELETE", path)
    assert progress(lab, person, task)["standing"]["status"] == "starting"


@on_postgres
def test_feedback_comes_from_the_trainees_own_numbers(lab, task, simulated_files):
    files = {
        level: [f for t, f in simulated_files if t.level == level] for level in ("novice", "expert")
    }
    for file in files["expert"][:3]:
        lab.educator.upload(lab.educator.add_session(task=task, level="expert"), "recordings", file)
    person = lab.educator.add_subject()
    first, second = (lab.educator.add_session(person, task) for _ in range(2))
    recording = lab.educator.upload(first, "recordings", files["novice"][0])
    lab.educator.upload(second, "recordings", files["expert"][0])
    lab.educator.wait_for_jobs()
    before, after = (lab.educator.report(session)["feedback"] for session in (first, second))
    assert "no earlier attempt" in before["improved"]
    assert "the experts' is typically" in before["practise"]
    assert before["moment"]["file_id"] == recording["id"]
    assert "improved, from" in after["improved"]


@pytest.mark.parametrize(
    ("key", "length", "title"),
    [
        ("video.path_length", "hand-widths", "Path length (video) in hand-widths"),
        ("video.path_length", "mm", "Path length (video) in mm"),
        ("video.speed", "mm", "Speed (video) in mm/s"),
        ("video.duration", "hand-widths", "Time (video) in seconds"),
        ("video.movements", "hand-widths", "Number of movements (video)"),
    ],
)
def test_a_measure_names_the_unit_of_its_basis(key, length, title):
    assert measure_on(key, video_basis("a", "b", unit=length)).title == title


@on_sqlite
def test_a_curve_and_a_mark_on_a_videos_length_say_its_unit(lab, task, short_video):
    session = lab.educator.add_session(task=task)
    lab.educator.upload(session, "videos", short_video)
    lab.educator.report(session)
    offered = lab.educator.read(f"/tasks/{task['id']}/pass-mark-options")["measures"]
    mark = set_mark(lab, task, measure="video.path_length", cutoff=40).json()
    [curve] = [c for c in progress(lab, session["subject"], task)["curves"] if c["cutoff"] == 40]
    assert mark["measure"]["unit"] == "hand-widths"
    assert curve["measure"] == mark["measure"]
    assert mark["measure"] in offered
