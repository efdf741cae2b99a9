import pytest

from tests.support.commands import operate
from tests.support.lab import PASSWORD, Client


def sign_in(lab, email, password=PASSWORD):
    browser = Client(lab.url)
    return browser, browser.post("/auth/sign-in", json={"email": email, "password": password})


def test_the_setup_link_works_once(lab):
    assert lab.admin.read("/me")["role"] == "admin"
    form = {"name": "Second", "email": "second@example.org", "password": PASSWORD}
    again = Client(lab.url).post(
        "/auth/set-up", json=form | {"secret": lab.setup_link.split("#")[1]}
    )
    assert again.status_code == 401
    assert lab.admin.read("/about")["needs_setup"] is False


def test_a_browser_gets_a_cookie_that_scripts_cannot_read(lab):
    email = lab.invite("educator").account["email"]
    browser, response = sign_in(lab, f" {email.upper()} ")
    assert "HttpOnly" in response.headers["set-cookie"]
    assert browser.read("/me")["email"] == email


def test_a_cookie_alone_cannot_change_anything(lab):
    browser, _ = sign_in(lab, lab.educator.account["email"])
    del browser.headers["X-Requested-With"]
    assert browser.post("/tasks", json={"name": "Forged"}).status_code == 403


def test_signing_out_ends_the_cookie_on_the_server(lab):
    browser, _ = sign_in(lab, lab.invite("trainee", lab.educator.add_subject()).account["email"])
    copy = Client(lab.url)
    copy.cookies = dict(browser.cookies)
    with copy.stream("GET", "/events") as stream:
        browser.ok("POST", "/auth/sign-out")
        assert list(stream.iter_lines()) == []
    assert copy.get("/me").status_code == 401


def test_a_wrong_password_and_an_unknown_address_look_alike(lab):
    _, wrong = sign_in(lab, lab.educator.account["email"], "wrong")
    _, unknown = sign_in(lab, "nobody@example.org", "")
    assert wrong.status_code == 401
    assert wrong.json() == unknown.json()


def test_changing_a_password_ends_other_browsers_and_tokens(lab):
    program = lab.invite("educator")
    (here, _), (elsewhere, _) = (sign_in(lab, program.account["email"]) for _ in range(2))
    change = {"current_password": PASSWORD, "password": "another long password"}
    here.ok("POST", "/auth/change-password", change)
    assert [each.get("/me").status_code for each in (here, elsewhere, program)] == [200, 401, 401]


def test_a_revoked_token_stops_at_once(lab):
    client = lab.invite("educator")
    [token] = client.read("/tokens")["items"]
    assert lab.admin.delete(f"/tokens/{token['id']}").status_code == 404
    client.ok("DELETE", f"/tokens/{token['id']}")
    assert client.get("/me").status_code == 401


def change(lab, account, **changes):
    kept = ("email", "name", "role", "subject_id", "active", "revision")
    form = {key: account[key] for key in kept} | changes
    return lab.admin.ok("PUT", f"/accounts/{account['id']}", form)


def test_an_account_that_is_switched_off_loses_its_tokens_and_streams_for_good(lab):
    client = lab.invite("trainee", lab.educator.add_subject())
    with client.stream("GET", "/events") as stream:
        switched_off = change(lab, client.account, active=False)
        assert list(stream.iter_lines()) == []
    assert sign_in(lab, client.account["email"])[1].status_code == 401
    change(lab, switched_off, active=True)
    assert client.get("/me").status_code == 401


def test_a_new_role_holds_from_the_next_request(lab):
    client = lab.invite("educator")
    change(lab, client.account, role="trainee", subject_id=lab.educator.add_subject()["id"])
    assert client.get("/accounts").status_code == 403


def test_an_educator_cannot_reach_a_higher_role(lab):
    form = {"email": "climber@example.org", "name": "Climber", "role": "admin"}
    assert lab.educator.post("/accounts", json=form).status_code == 403
    admin_id = lab.admin.account["id"]
    assert lab.educator.post(f"/accounts/{admin_id}/password-link").status_code == 404


def test_an_admin_cannot_lock_themselves_out(lab):
    form = {"email": "admin@example.org", "name": "Admin", "role": "educator", "revision": 1}
    assert lab.admin.put(f"/accounts/{lab.admin.account['id']}", json=form).status_code == 409


def test_the_command_line_makes_a_password_link(lab):
    email = lab.invite("educator").account["email"]
    link = operate("password-link", email, env=lab.environment).stdout.strip()
    form = {"secret": link.split("#")[1], "password": "a password chosen anew"}
    assert Client(lab.url).ok("POST", "/auth/choose-password", form)["email"] == email
    assert Client(lab.url).post("/auth/choose-password", json=form).status_code == 401


@pytest.mark.parametrize("secret", ["", "made up", "é"])
def test_a_made_up_link_signs_nobody_in(lab, secret):
    assert Client(lab.url).post("/auth/demo", json={"secret": secret}).status_code == 401
