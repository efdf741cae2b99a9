"""Training and scoring through the API, on simulated people."""

import pytest

from tests.support.services import wait_until


@pytest.fixture(scope="module")
def cohort(lab, simulated_files):
    """A task, and its twelve sessions. The first two subjects have not consented."""
    task, sessions = lab.educator.add_task(), []
    for index, (truth, file) in enumerate(simulated_files):
        subject = lab.educator.add_subject(
            level=truth.level,
            consent_training=index >= 2,
            handedness="left" if truth.left_handed else "right",
            cohort=truth.level,
        )
        sessions.append(lab.educator.add_session(subject, task))
        lab.educator.upload(sessions[-1], "recordings", file)
        lab.educator.rate(sessions[-1], max(6, round(truth.rating * 5 / 7)))
    return task, sessions


def train(lab, task, **options):
    model = lab.educator.ok("POST", "/skill-models", {"task_id": task["id"]} | options)
    wait_until(
        lambda: lab.educator.read(f"/jobs/{model['job']['id']}")["state"] in ("done", "failed")
    )
    lab.educator.wait_for_jobs()
    return lab.educator.read(f"/skill-models/{model['id']}")


@pytest.fixture(scope="module")
def first_model(lab, cohort):
    return train(lab, cohort[0])


def test_a_model_learns_from_every_consenting_person_and_no_other(first_model):
    assert (first_model["card"]["people"], first_model["card"]["sessions"]) == (10, 10)
    assert first_model["active"]


def test_a_report_names_its_model_and_scores_a_trainer_without_them(lab, cohort, first_model):
    outsider, member = (lab.educator.report(cohort[1][index])["skill"] for index in (0, 2))
    assert outsider["model"]["id"] == first_model["id"]
    assert (outsider["score"]["held_out"], member["score"]["held_out"]) == (False, True)
    rows = lab.educator.read("/sessions", task_id=cohort[0]["id"])["items"]
    mean = {
        level: sum(row["score"]["value"] for row in rows if row["level"] == level) / 6
        for level in ("novice", "expert")
    }
    assert mean["novice"] < 0.5 < mean["expert"]


def test_metrics_stand_beside_the_experts_range(lab, cohort, first_model):
    time = next(
        m for m in lab.educator.report(cohort[1][0])["glove"]["metrics"] if m["key"] == "duration"
    )
    assert time["experts"]["people"] == 6
    assert time["experts"]["low"] < time["experts"]["median"] < time["experts"]["high"]


def test_a_model_of_time_alone_scores_a_new_session_from_any_glove(
    lab, cohort, first_model, glove_file, tmp_path
):
    fewer = [",".join(line.split(",")[:15]) for line in glove_file.read_text().splitlines()]
    (tmp_path / "other.csv").write_text("\n".join(fewer))
    verdicts = []
    for file in (glove_file, tmp_path / "other.csv"):
        session = lab.educator.add_session(task=cohort[0])
        lab.educator.upload(session, "recordings", file)
        verdicts.append(lab.educator.report(session)["skill"])
        lab.educator.ok("DELETE", f"/sessions/{session['id']}")
    own, other = (each["score"] for each in verdicts)
    assert (own["time_only"], other["time_only"]) == (True, True)
    assert other["value"] == pytest.approx(own["value"], abs=0.05)


def test_consent_in_bulk_brings_people_in_and_a_later_model_waits_for_activation(
    lab, cohort, first_model
):
    task, sessions = cohort
    left_out = lab.educator.read(f"/tasks/{task['id']}/training-data")["without_consent"]
    ids = [each["subject"]["id"] for each in left_out]
    assert set(ids) == {session["subject"]["id"] for session in sessions[:2]}
    lab.educator.ok("POST", "/subjects/consent", {"subject_ids": ids, "consent_training": True})

    second = train(lab, task, target="rating")
    assert (second["version"], second["card"]["people"], second["active"]) == (2, 12, False)
    lab.educator.ok("POST", f"/skill-models/{second['id']}/activate")
    lab.educator.wait_for_jobs()
    assert lab.educator.report(sessions[0])["skill"]["score"]["target"] == "rating"
    lab.educator.ok("POST", f"/skill-models/{first_model['id']}/activate")
    assert lab.educator.report(sessions[0])["skill"]["score"]["target"] == "level"


def test_a_corrected_level_flags_the_models_that_learnt_it_until_it_is_put_back(
    lab, cohort, first_model
):
    def flags():
        models = lab.educator.read("/skill-models", task_id=cohort[0]["id"])["items"]
        return {each["id"]: n for each in models if (n := each["relabelled_sessions"])}

    outsider, member = cohort[1][0], cohort[1][2]
    session, subject = f"/sessions/{member['id']}", f"/subjects/{member['subject']['id']}"
    lab.educator.edit(f"/sessions/{outsider['id']}", level="expert")
    lab.educator.edit(subject, level="expert")
    assert flags() == {}
    lab.educator.edit(f"/sessions/{outsider['id']}", level="novice")
    lab.educator.edit(subject, level="novice")

    lab.educator.edit(subject, level="expert", correct_past_sessions=True)
    assert flags() == {first_model["id"]: 1}
    lab.educator.edit(subject, level="novice", correct_past_sessions=True)
    assert flags() == {}
    lab.educator.edit(session, level=None)
    assert flags() == {first_model["id"]: 1}
    lab.educator.edit(session, level="novice")


def test_a_correction_reaches_sessions_of_the_old_level_or_none_even_in_the_bin(lab):
    subject, task = lab.educator.add_subject(level="expert"), lab.educator.add_task()
    paths = [
        f"/sessions/{lab.educator.add_session(subject, task, level=level)['id']}"
        for level in ("novice", None, "expert", "expert")
    ]
    lab.educator.ok("DELETE", paths[-1])
    lab.educator.edit(
        f"/subjects/{subject['id']}", level="intermediate", correct_past_sessions=True
    )
    lab.educator.ok("POST", f"/bin/{paths[-1].split('/')[-1]}/restore")
    assert [lab.educator.read(path)["level"] for path in paths] == ["novice", *["intermediate"] * 3]


def test_a_model_of_too_few_people_cannot_be_activated(lab, simulated_files):
    task = lab.educator.add_task()
    assert train(lab, task)["job"]["error"]
    for truth, file in simulated_files[:4]:
        subject = lab.educator.add_subject(level=truth.level, consent_training=True)
        lab.educator.upload(lab.educator.add_session(subject, task), "recordings", file)
    model = train(lab, task, recipe="paper")
    refusal = lab.educator.post(f"/skill-models/{model['id']}/activate")
    assert (model["active"], refusal.status_code) == (False, 409)
    assert model["card"]["advice"] in refusal.json()["detail"]


def test_the_papers_figures_cover_the_chosen_cohort(lab, cohort, first_model):
    found = lab.educator.read(f"/tasks/{cohort[0]['id']}/figures", cohort="expert")
    assert found["cohorts"] == ["expert", "novice"]
    assert len(found["figures"]["durations"]) == 6
    assert [len(sensor["boxes"]) for sensor in found["figures"]["sensors"]] == [39] * 20


def test_a_trainee_is_laid_over_the_other_experts_of_every_cohort(lab, cohort, first_model):
    task, (novice, expert, *_) = cohort
    path = f"/tasks/{task['id']}/figures/"
    found = lab.educator.read(path + novice["subject"]["id"])
    assert (found["session_id"], found["reason"]) == (novice["id"], None)
    assert (found["overlay"]["experts"], len(found["overlay"]["sensors"])) == (6, 20)
    assert lab.educator.read(path + expert["subject"]["id"])["overlay"]["experts"] == 5
    nobody = lab.educator.read(path + lab.educator.add_subject()["id"], session_id=novice["id"])
    assert (nobody["session_id"], nobody["overlay"]) == (None, None)
    assert "no glove session" in nobody["reason"]
