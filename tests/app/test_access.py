"""Every route in the schema, called by five kinds of people, on one trainee's real records."""

from functools import partial

import pytest

from tests.app.access_requests import valid_request
from tests.app.access_rules import CALLERS, LET_IN, RULES
from tests.support.lab import PASSWORD, Client, Lab
from tests.support.mail import ADDRESSES, mail_server
from tests.support.records import Records, operations

STRANGERS = ("nobody", "another trainee")
UNAUDITED_DOWNLOADS = {"export_dictionary"}  # It holds none of the lab's data.


@pytest.fixture(scope="module")
def routes():
    return {operation.name: operation for operation in operations()}


@pytest.fixture(scope="module")
def own_lab(tmp_path_factory, server_backend):
    """Calling everything disturbs everything."""
    with mail_server() as smtp:
        settings = server_backend() | ADDRESSES | {"smtp_url": f"smtp://127.0.0.1:{smtp.port}"}
        with Lab(tmp_path_factory.mktemp("lab"), "--no-worker", **settings) as lab:
            yield lab


@pytest.fixture(scope="module")
def first_comer(own_lab):
    """The reply to the one call that sets a lab up, which nobody can be signed in for."""
    form = {"name": "Admin", "email": "admin@example.org", "password": PASSWORD}
    form["secret"] = own_lab.setup_link.split("#")[1]
    reply = Client(own_lab.url).post("/auth/set-up", json=form)
    own_lab.admin = own_lab.sign_in(form["email"])
    return reply


@pytest.fixture(scope="module")
def records(own_lab, first_comer, glove_file, footage):
    return Records(own_lab, glove_file, footage)


@pytest.fixture(scope="module")
def clients(own_lab, records):
    stranger = own_lab.invite("trainee", own_lab.educator.add_subject())
    everyone = (Client(own_lab.url), stranger, records.trainee, own_lab.educator, own_lab.admin)
    return dict(zip(CALLERS, everyone, strict=True))


def send(lab, client, arguments):
    """Only JSON is read, since an event stream never ends. The client stays who it was."""
    with client.stream(**arguments) as reply:
        text = reply.read().decode() if "json" in reply.headers.get("Content-Type", "") else ""
    client.cookies.clear()
    if client.token and "/auth/" in arguments["url"] and not client.get("/me").is_success:
        client.headers.update(lab.sign_in(client.account["email"]).headers)
    return reply, text


def test_every_route_has_a_rule_and_every_rule_a_route(routes):
    assert routes.keys() == RULES.keys()


@pytest.mark.parametrize("name", RULES)
def test_a_route_lets_in_those_whom_its_rule_names_and_tells_strangers_nothing(
    name, routes, records, clients, first_comer, request
):
    lab, operation, backbone = (
        records.lab,
        routes[name],
        partial(request.getfixturevalue, "backbone_file"),
    )
    private = [records.subject["code"], records.trainee.account["email"]]
    private += [records.subject_id, records.recording_id, records.video_id, records.job_id]

    def exports():
        return lab.admin.read("/audit-events", kind="exports", limit=1)["total"]

    # Those who must be refused go first, with the very request that then succeeds.
    turns = sorted(zip(CALLERS, RULES[name], strict=True), key=lambda turn: turn[1] is LET_IN)
    arguments, audited = None, exports()
    for caller, expected in turns:
        if (name, caller) == ("set_up", "nobody"):
            reply, text = first_comer, first_comer.text
        else:
            arguments = arguments or valid_request(operation, records, backbone)
            reply, text = send(lab, clients[caller], arguments(clients[caller]))
        said = f"{caller} got {reply.status_code} {text[:300]}"
        assert reply.is_success if expected is LET_IN else reply.status_code == expected, said
        if caller in STRANGERS:
            assert [each for each in private if each in text] == [], said
        if "attachment" in reply.headers.get("Content-Disposition", ""):
            audited += name not in UNAUDITED_DOWNLOADS
            assert exports() == audited, f"the audit log and what {caller} downloaded differ"
        if reply.is_success and operation.method != "GET":
            arguments = None


def test_an_original_video_comes_back_unchanged(records, footage):
    original = records.lab.admin.get(f"/videos/{records.video_id}/original")
    assert original.content == footage.read_bytes()


def test_trainees_see_an_example_only_while_it_is_published_with_consent(records, clients):
    educator, trainee = clients["an educator"], clients["another trainee"]
    example, choice = f"/tasks/{records.task_id}/example", {"session_id": records.session_id}

    def consent(given):
        educator.edit(f"/subjects/{records.subject_id}", consent_example=given)

    educator.ok("PUT", example, {"session_id": None})
    consent(False)
    assert educator.put(example, json=choice).status_code == 409
    consent(True)
    assert trainee.read(f"{example}/poses") is None
    educator.ok("PUT", example, choice)
    assert len(trainee.read(f"{example}/poses")["joints"]) >= 14
    assert trainee.get(f"{example}/clip").headers["content-type"] == "video/mp4"
    consent(False)
    assert trainee.get(f"{example}/clip").status_code == 404
    assert trainee.read(f"{example}/poses") is None
    consent(True)
    educator.ok("PUT", example, choice)
