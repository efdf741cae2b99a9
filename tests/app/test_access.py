"""Every route in the schema, called by five kinds of people, on one trainee's real records."""

from typing import NamedTuple

import pytest

from tests.app.access_rules import CALLERS, LET_IN, RULES
from tests.support.lab import Client, Lab
from tests.support.records import Records, operations_of


class Reply(NamedTuple):
    status: int
    text: str
    is_download: bool
    exports_audited: int


@pytest.fixture(scope="module")
def records(tmp_path_factory, glove_file, video_file):
    """In a lab of its own, since calling everything disturbs everything."""
    running = Lab(tmp_path_factory.mktemp("lab"))
    yield Records(running, glove_file, video_file)
    running.stop()


@pytest.fixture(scope="module")
def replies(records):
    """By the route's name and the caller."""
    lab = records.lab
    clients = {
        "nobody": Client(lab.url),
        "another trainee": lab.invite("trainee", lab.educator.add_subject()),
        "the trainee": records.trainee,
        "an educator": lab.educator,
        "an admin": lab.admin,
    }

    def exports():
        return lab.admin.read("/audit-events", kind="exports", limit=1)["total"]

    found, last = {}, exports()
    for operation in sorted(operations_of(lab), key=lambda each: each.method != "GET"):
        status = None
        for caller in CALLERS:
            if status not in (401, 403, 404):  # The last caller may have used the record up.
                request = records.request(operation)
            with clients[caller].stream(**request) as reply:
                is_json = "json" in reply.headers.get("Content-Type", "")
                status, text = reply.status_code, reply.read().decode() if is_json else ""
            is_download = "attachment" in reply.headers.get("Content-Disposition", "")
            before, last = last, last if is_json else exports()
            found[operation, caller] = Reply(status, text, is_download, last - before)
    return found


def test_every_route_has_a_rule_and_every_rule_a_route(records):
    assert {each.name for each in operations_of(records.lab)} == set(RULES)


def test_every_route_lets_in_exactly_those_whom_its_rule_names(replies):
    wrong = []
    for (operation, caller), reply in replies.items():
        expected = RULES[operation.name][CALLERS.index(caller)]
        # A change may still be refused for its empty body, or for the state of its record.
        let_in = reply.status < 300 or (operation.method != "GET" and reply.status in (409, 422))
        if not (let_in if expected is LET_IN else reply.status == expected):
            wrong.append(f"{operation.name} as {caller}: {reply.status} {reply.text[:200]}")
    assert not wrong, "\n".join(wrong)


def test_no_reply_tells_a_stranger_anything_of_the_trainee(records, replies):
    private = [records.subject["code"], records.trainee.account["email"]]
    private += [records.subject_id, records.recording_id, records.video_id, records.job_id]
    assert [
        (operation.name, caller)
        for (operation, caller), reply in replies.items()
        if caller in ("nobody", "another trainee") and any(each in reply.text for each in private)
    ] == []


def test_every_download_of_the_labs_data_is_audited(replies):
    downloads = {(o.name, r.exports_audited) for (o, _), r in replies.items() if r.is_download}
    assert {name for name, audited in downloads if audited != 1} == {"export_dictionary"}


def test_an_original_video_comes_back_unchanged(records, video_file):
    original = records.lab.admin.get(f"/videos/{records.video_id}/original")
    assert original.content == video_file.read_bytes()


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
