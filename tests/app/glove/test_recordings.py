import pytest

from tests.support.databases import on_sqlite

pytestmark = on_sqlite


@pytest.fixture
def session(lab):
    return lab.educator.add_session()


@pytest.fixture
def without_time(glove_file, tmp_path):
    lines = [line.partition(",")[2] for line in glove_file.read_text().splitlines()]
    (tmp_path / "untimed.csv").write_text("\n".join(lines))
    return tmp_path / "untimed.csv"


def values(report):
    return {metric["key"]: metric["value"] for metric in report["glove"]["metrics"]}


def test_with_no_model_a_report_shows_everything_else(lab, session, simulated_files):
    truth, file = simulated_files[0]
    recording = lab.educator.upload(session, "recordings", file)
    report = lab.educator.report(session)
    found = report["recordings"][0]["analysis"]["repetitions"]
    starts = [start_s for start_s, _ in truth.repetitions]
    assert [each["start_s"] for each in found] == pytest.approx(starts, abs=0.5)
    assert any(values(report).values())
    assert all(metric["experts"] is None for metric in report["glove"]["metrics"])
    assert report["skill"]["reason"] == "This task has no skill model yet."
    signals = lab.educator.read(f"/recordings/{recording['id']}/signals", points=100)
    assert (len(signals["values"]), len(signals["time_s"])) == (20, 100)


def test_an_unreadable_file_shows_its_cause_and_spoils_nothing(lab, session, glove_file, tmp_path):
    (tmp_path / "notes.csv").write_text("These are notes, and not a recording.")
    bad = lab.educator.upload(session, "recordings", tmp_path / "notes.csv")
    lab.educator.upload(session, "recordings", glove_file)
    report = lab.educator.report(session)
    [job] = next(each["jobs"] for each in report["recordings"] if each["id"] == bad["id"])
    assert (report["session"]["status"], job["state"]) == ("failed", "failed")
    assert "notes.csv" in job["error"]
    assert any(values(report).values())
    assert lab.educator.get(f"/recordings/{bad['id']}/original").text.startswith("These are")

    assert lab.educator.ok("POST", f"/jobs/{job['id']}/retry")["state"] == "queued"
    assert lab.educator.report(session)["session"]["status"] == "failed"
    lab.educator.ok("DELETE", f"/recordings/{bad['id']}")
    assert lab.educator.report(session)["session"]["status"] == "ready"


def test_answers_saved_as_a_device_mend_an_ambiguous_file(lab, session, without_time, glove_file):
    recording = lab.educator.upload(session, "recordings", without_time)
    assert "rate" in lab.educator.report(session)["recordings"][0]["jobs"][0]["error"]
    preview = lab.educator.ok(
        "POST", "/devices/preview", files={"file": ("untimed.csv", without_time.read_bytes())}
    )
    assert [question["topic"] for question in preview["questions"]] == ["rate"]
    assert lab.educator.read(f"/recordings/{recording['id']}/preview") == preview

    form = {"name": session["id"], "reading": preview["device"] | {"rate_hz": 50}}
    device = lab.educator.ok("POST", "/devices", form)
    lab.educator.ok("PUT", f"/recordings/{recording['id']}/device", {"device_id": device["id"]})
    timed = lab.educator.add_session()
    lab.educator.upload(timed, "recordings", glove_file)
    assert values(lab.educator.report(session)) == pytest.approx(values(lab.educator.report(timed)))


def test_edited_repetitions_are_measured_and_never_overwritten_silently(lab, session, glove_file):
    lab.educator.upload(session, "recordings", glove_file)
    before = lab.educator.report(session)
    recording = before["recordings"][0]
    path = f"/recordings/{recording['id']}/repetitions"

    def edit(*repetitions):
        form = {"analysis_id": recording["analysis"]["id"], "repetitions": repetitions}
        return lab.educator.put(path, json=form)

    overlap = edit({"start_s": 2, "end_s": 9}, {"start_s": 8, "end_s": 12})
    assert overlap.json()["detail"] == "Repetitions 1 and 2 overlap."
    assert edit({"start_s": 2, "end_s": 9999}).status_code == 422
    assert edit(
        {"start_s": 2, "end_s": 5}, {"start_s": 6, "end_s": 30, "excluded": True}
    ).is_success
    assert edit({"start_s": 2, "end_s": 6}).status_code == 409
    assert values(lab.educator.report(session))["duration"] == pytest.approx(3, abs=0.3)


def test_recordings_of_two_gloves_in_one_session_are_refused_with_the_cause(
    lab, session, glove_file, tmp_path
):
    fewer = [",".join(line.split(",")[:6]) for line in glove_file.read_text().splitlines()]
    (tmp_path / "other.csv").write_text("\n".join(fewer))
    for file in (glove_file, tmp_path / "other.csv"):
        lab.educator.upload(session, "recordings", file)
    glove = lab.educator.report(session)["glove"]
    assert "channels" in glove["job"]["error"]
    assert glove["metrics"] == []
