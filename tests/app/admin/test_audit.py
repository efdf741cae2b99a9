from datetime import datetime, timedelta

from tests.support.databases import on_both
from tests.support.lab import PASSWORD, Client

pytestmark = on_both


def test_the_life_of_an_account_is_recorded_and_its_sign_ins_are_for_admins(lab):
    account, browser = lab.invite("educator").account, Client(lab.url)
    for password in ("wrong", PASSWORD):
        browser.post("/auth/sign-in", json={"email": account["email"], "password": password})
    browser.ok("DELETE", f"/tokens/{browser.read('/tokens')['items'][0]['id']}")
    browser.ok("POST", "/auth/sign-out")
    form = {key: account[key] for key in ("email", "name", "revision")}
    lab.admin.ok("PUT", f"/accounts/{account['id']}", form | {"role": "admin"})

    def story(reader, **filters):
        events = reader.read("/audit-events", account_id=account["id"], **filters)["items"]
        return [each["action"].removeprefix("account.") for each in reversed(events)]

    assert story(lab.admin, kind="sign_ins") == [
        *("signed_in", "token_made", "sign_in_failed", "signed_in", "token_revoked", "signed_out")
    ]
    assert story(lab.educator) == ["created", "password_set", "made_admin"]


def test_what_a_stranger_typed_is_not_kept(lab):
    Client(lab.url).post("/auth/sign-in", json={"email": "my@password", "password": ""})
    [event] = lab.admin.read("/audit-events", kind="sign_ins", limit=1)["items"]
    assert event["action"] == "account.sign_in_failed"
    assert (event["actor"], event["target_id"], event["target"]) == (None, None, None)


def test_an_event_is_found_by_its_time_and_names_its_record_until_that_is_erased(lab):
    subject = lab.educator.add_subject()
    lab.educator.edit(f"/subjects/{subject['id']}", consent_research=True)

    def events(**filters):
        return lab.admin.read("/audit-events", target_id=subject["id"], **filters)["items"]

    [event] = events(kind="records")
    assert event["target"] == {"name": subject["code"], "page": f"/subjects/{subject['id']}"}
    moment = datetime.fromisoformat(event["created_at"])
    assert events(since=moment, before=moment + timedelta(seconds=1)) == [event]
    assert events(before=moment) == []
    lab.admin.ok("POST", f"/subjects/{subject['id']}/erase", {"code": subject["code"]})
    assert subject["code"] not in str(events())
