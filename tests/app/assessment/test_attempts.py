"""What one attempt is, through the API, on simulated people who do not rest between stitches."""

import pytest

from surehand.glove.simulation import write_csv
from tests.app.assessment.test_skill import train
from tests.support.suturing import suturing

SECONDS = {"expert": 10, "novice": 18}


@pytest.fixture(scope="module")
def upload(lab, tmp_path_factory):
    def upload(session, stitch_s, **options):
        recording, stitches = suturing(stitch_s, **options)
        write_csv(recording, path := tmp_path_factory.mktemp("tracker") / "hands.csv")
        lab.educator.upload(session, "recordings", path)
        return stitches

    return upload


def mark(lab, report, spans, **more):
    [recording] = report["recordings"]
    form = {
        "analysis_id": recording["analysis"]["id"],
        "repetitions": [{"start_s": start, "end_s": end} for start, end in spans],
    }
    lab.educator.ok("PUT", f"/recordings/{recording['id']}/repetitions", form | more)
    return lab.educator.report(report["session"])


def test_the_ready_made_suture_is_three_stitches_and_an_edit_that_omits_them_keeps_them(lab):
    staff = lab.educator
    ready = staff.read("/tasks/ready-made")["items"][0]
    task = staff.add_task(**{key: ready[key] for key in ready.keys() - {"name"}})
    assert (task["attempt"], task["stitches"]) == ("one_go", 3)
    path, form = f"/tasks/{task['id']}", {"name": task["name"], "rubric": ready["rubric"]}
    task = staff.ok("PUT", path, form | {"revision": 1})
    assert (task["attempt"], task["stitches"]) == ("one_go", 3)
    form["revision"] = task["revision"]
    refused = staff.put(path, json=form | {"attempt": "repetitions", "stitches": 3})
    assert "in one go" in refused.json()["detail"]
    task = staff.ok("PUT", path, form | {"attempt": "repetitions"})
    assert (task["attempt"], task["stitches"]) == ("repetitions", None)


def test_a_change_to_the_task_measures_its_sessions_again(lab, upload):
    task = lab.educator.add_task()
    session = lab.educator.add_session(task=task)
    upload(session, 10, rest_s=3)
    attempt = lab.educator.report(session)["glove"]["attempt"]
    assert attempt["basis"]["covers"] == "repetition"
    assert sum(part["seconds"] for part in attempt["parts"]) == pytest.approx(attempt["whole_s"])
    lab.educator.edit(f"/tasks/{task['id']}", attempt="one_go")
    glove = lab.educator.report(session)["glove"]
    assert (glove["attempt"]["basis"]["covers"], glove["attempt"]["parts"]) == ("attempt", [])
    assert glove["metrics"][0]["value"] == glove["attempt"]["whole_s"] > 40


def test_marks_trims_and_short_files_never_turn_a_student_into_an_expert(lab, upload):
    staff = lab.educator
    task = staff.add_task(attempt="one_go", stitches=3)
    for number, level in enumerate(["expert", "novice"] * 4):
        subject = staff.add_subject(level=level, consent_training=True)
        session = staff.add_session(subject, task)
        stitches = upload(session, SECONDS[level] + number / 4, seed=number)
    assert train(lab, task)["active"]
    first = report = staff.report(session)
    assert first["skill"]["score"]["level"] == "novice"
    assert first["feedback"]["standing"].startswith("Of 12 figures compared with the experts'")

    for spans in (stitches[:1], stitches):
        report = mark(lab, report, spans)
        attempt = report["glove"]["attempt"]
        assert report["skill"]["score"]["level"] == "novice"
        assert attempt["whole_s"] >= first["glove"]["attempt"]["whole_s"]
        assert sum(part["seconds"] for part in attempt["parts"]) == pytest.approx(
            attempt["whole_s"]
        )

    for spans, trim, reason in (
        (stitches[:2], (stitches[0][0], stitches[1][1]), "2 of the task's 3 stitches"),
        ([], (10, 15), "cannot be done in under"),
    ):
        report = mark(lab, report, spans, trim={"start_s": trim[0], "end_s": trim[1]})
        assert reason in report["glove"]["attempt"]["incomplete"]
        assert report["feedback"]["standing"].startswith("This attempt is incomplete")
        assert reason in report["skill"]["reason"]
        [row] = staff.read("/sessions", subject_id=subject["id"])["items"]
        assert row["score"]["value"] is None
    assert staff.read(f"/tasks/{task['id']}/training-data")["unscorable"] == 1
    assert mark(lab, report, [], trim=None)["skill"]["score"] == first["skill"]["score"]
