"""Every route in the schema, called by people who must not get through."""

import re
from uuid import uuid4

import httpx
import pytest

from tests.lab import Client

OPEN = {
    *("read_health", "read_about", "sign_in", "set_up", "choose_password", "enter_demo"),
    *("sign_out", "forgot_password"),
}
FOR_TRAINEES = {
    *("read_me", "change_password", "list_tokens", "create_token", "revoke_token"),
    *("list_tasks", "read_task", "read_example_poses", "play_example_clip", "read_guide"),
    *("create_session", "begin_upload", "read_upload_offset", "continue_upload", "abandon_upload"),
    *("list_subjects", "list_sessions", "list_videos", "list_jobs", "watch_jobs"),
}
OWN_ONLY = {
    *("read_subject", "read_session", "read_report", "watch_session", "read_job", "read_progress"),
    "export_summary",
    *("read_recording", "download_recording", "read_signals", "read_poses"),
    *("read_video", "play_video", "read_tracks", "download_tracks"),
}


@pytest.fixture(scope="module")
def ids(lab, glove_file, video_file):
    session = lab.educator.add_session()
    recording = lab.educator.upload(session, "recordings", glove_file)
    video = lab.educator.upload(session, "videos", video_file)
    return {
        "subject_id": session["subject"]["id"],
        "task_id": session["task"]["id"],
        "session_id": session["id"],
        "recording_id": recording["id"],
        "video_id": video["id"],
        "job_id": lab.educator.report(session)["glove"]["job"]["id"],
    }


def statuses(lab, client, ids, wanted):
    paths = httpx.get(f"{lab.url}/openapi.json", trust_env=False).json()["paths"]
    found = {}
    for template, methods in paths.items():
        path = re.sub(r"{(\w+)}", lambda name: ids.get(name[1], str(uuid4())), template)
        for method, operation in methods.items():
            if wanted(operation["operationId"]):
                headers = {"Tus-Resumable": "1.0.0"}
                with client.stream(method, lab.url + path, headers=headers) as response:
                    found[operation["operationId"]] = response.status_code
    return found


def test_nobody_gets_in_without_signing_in(lab, ids):
    found = statuses(lab, Client(lab.url), ids, lambda name: name not in OPEN)
    assert found == dict.fromkeys(found, 401)


def test_a_trainee_reads_their_own_records(lab, ids):
    owner = lab.invite("trainee", {"id": ids["subject_id"]})
    assert statuses(lab, owner, ids, OWN_ONLY.__contains__) == dict.fromkeys(OWN_ONLY, 200)
    everything_else = statuses(lab, owner, ids, lambda n: n not in OPEN | FOR_TRAINEES | OWN_ONLY)
    assert everything_else == dict.fromkeys(everything_else, 403)


def test_a_trainee_finds_nothing_of_anyone_else(lab, ids):
    subject = lab.educator.add_subject()
    stranger = lab.invite("trainee", subject)
    assert statuses(lab, stranger, ids, OWN_ONLY.__contains__) == dict.fromkeys(OWN_ONLY, 404)
    assert [stranger.read(path)["total"] for path in ("/sessions", "/videos", "/jobs")] == [0] * 3
    assert stranger.read("/subjects")["items"] == [subject]


def test_a_trainees_event_stream_carries_only_their_own_jobs(lab, glove_file):
    theirs, others = lab.educator.add_session(), lab.educator.add_session()
    trainee = lab.invite("trainee", theirs["subject"])
    for session in (others, theirs):
        lab.educator.upload(session, "recordings", glove_file)
    with trainee.stream("GET", "/events") as stream:
        for line in filter(lambda line: line.startswith("data:"), stream.iter_lines()):
            assert theirs["id"] in line
            if "assess_session" in line and '"done"' in line:
                break


def test_an_event_stream_ends_when_its_token_is_revoked(lab):
    client = lab.invite("trainee", lab.educator.add_subject())
    with client.stream("GET", "/events") as stream:
        client.ok("DELETE", f"/tokens/{client.read('/tokens')['items'][0]['id']}")
        assert list(stream.iter_lines()) == []


def test_only_an_admin_downloads_an_original_video(lab, ids, video_file):
    path = f"/videos/{ids['video_id']}/original"
    assert lab.educator.get(path).status_code == 403
    assert lab.admin.get(path).content == video_file.read_bytes()


def test_trainees_see_an_example_only_while_it_is_published_with_consent(
    lab, glove_file, video_file
):
    subject = lab.educator.add_subject(level="expert")
    session = lab.educator.add_session(subject)
    lab.educator.upload(session, "recordings", glove_file)
    lab.educator.upload(session, "videos", video_file)
    lab.educator.report(session)
    trainee = lab.invite("trainee", lab.educator.add_subject())
    example, choice = f"/tasks/{session['task']['id']}/example", {"session_id": session["id"]}

    def consent(given):
        lab.educator.edit(f"/subjects/{subject['id']}", consent_example=given)

    assert lab.educator.put(example, json=choice).status_code == 409
    consent(True)
    assert trainee.read(f"{example}/poses") is None
    lab.educator.ok("PUT", example, choice)
    assert len(trainee.read(f"{example}/poses")["joints"]) >= 14
    assert trainee.get(f"{example}/clip").headers["content-type"] == "video/mp4"
    consent(False)
    assert trainee.get(f"{example}/clip").status_code == 404
    assert trainee.read(f"{example}/poses") is None
