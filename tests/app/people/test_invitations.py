"""Invitations and forgotten passwords, with a mail server on this machine."""

import socket
import ssl
import subprocess
from uuid import uuid4

import pytest
from aiosmtpd.smtp import AuthResult

from app.core.settings import Settings
from app.people.accounts import mail
from tests.support.lab import PASSWORD, Client, Lab
from tests.support.mail import ADDRESSES, mail_server


@pytest.fixture(scope="module")
def smtp():
    with mail_server() as server:
        yield server


@pytest.fixture(scope="module")
def mailing(smtp, tmp_path_factory):
    url = f"smtp://127.0.0.1:{smtp.port}"
    running = Lab(tmp_path_factory.mktemp("lab"), "--no-worker", smtp_url=url, **ADDRESSES)
    yield running
    running.stop()


def invite(lab, *subjects):
    form = {"subject_ids": [subject["id"] for subject in subjects]}
    return lab.educator.ok("POST", "/accounts/invitations", form)


def choose_password(lab, link):
    form = {"secret": link.split("#")[1], "password": PASSWORD}
    return Client(lab.url).post("/auth/choose-password", json=form)


def forget(lab, address, **options):
    return Client(lab.url).post("/auth/forgot-password", json={"email": address}, **options)


def test_each_subject_gets_a_link_to_copy_or_a_reason(lab):
    address = f"{uuid4().hex}@example.org"
    ann, same, none = (lab.educator.add_subject(email=each) for each in (address, address, ""))
    made, *refused = invite(lab, ann, same, none, {"id": str(uuid4())}, ann)
    assert (made["link"]["emailed"], made["link"]["mail_error"]) == (False, None)
    account = choose_password(lab, made["link"]["url"]).json()
    assert (account["role"], account["subject_id"]) == ("trainee", ann["id"])
    for each, cause in zip(refused, ["already an account", "no email", "no such"], strict=True):
        assert each["link"] is None
        assert cause in each["reason"]


def test_without_mail_a_forgotten_password_needs_an_educator(lab):
    assert Client(lab.url).read("/about")["sends_mail"] is False
    assert "Ask an educator" in forget(lab, "admin@example.org").json()["detail"]


def test_a_stale_edit_is_refused_and_a_new_address_ends_the_old_link(lab):
    subject = lab.educator.add_subject(email=f"{uuid4().hex}@example.org")
    link = invite(lab, subject)[0]["link"]
    form = {key: link["account"][key] for key in ("name", "role", "subject_id", "revision")}
    path = f"/accounts/{link['account']['id']}"
    lab.admin.ok("PUT", path, form | {"email": f"new{subject['email']}"})
    assert lab.educator.put(path, json=form | {"email": subject["email"]}).status_code == 409
    assert choose_password(lab, link["url"]).status_code == 401


def test_invitations_are_emailed_and_one_that_fails_is_still_given_to_copy(mailing, smtp):
    addresses = ("bounce@example.org", "stranger,bo@example.org", "zoe@example.org")
    people = [mailing.educator.add_subject(name="Zoë", email=each) for each in addresses]
    bounced, doubled, sent = (each["link"] for each in invite(mailing, *people))
    assert Client(mailing.url).read("/about")["sends_mail"] is True
    assert [each["emailed"] for each in (bounced, doubled, sent)] == [False, False, True]
    assert "refused this address" in bounced["mail_error"]
    assert smtp.handler.link("zoe@example.org") == sent["url"]
    assert "Hello Zoë" in smtp.handler["zoe@example.org"][0]
    assert all(choose_password(mailing, each["url"]).is_success for each in (bounced, sent))


def test_a_forgotten_password_reveals_nothing_and_links_to_the_public_address(mailing, smtp):
    mailing.invite("educator", email="known@example.org")
    known, unknown = (forget(mailing, f"{who}@example.org") for who in ("Known", "unknown"))
    assert (known.status_code, known.content) == (unknown.status_code, unknown.content)
    link = smtp.handler.link("known@example.org", 1)
    assert link.startswith("http://lab.example.org/choose-password#")
    assert [choose_password(mailing, link).status_code for _ in range(2)] == [200, 401]
    assert smtp.handler["unknown@example.org"] == []


def test_asking_again_and_again_is_limited_and_leaves_an_invitation_working(mailing, smtp):
    [made] = invite(mailing, mailing.educator.add_subject(email="pestered@example.org"))
    for address in ("pestered@example.org", "nobody@example.org"):
        assert [forget(mailing, address).status_code for _ in range(4)] == [204, 204, 204, 429]
    smtp.handler.link("pestered@example.org", 3)
    assert choose_password(mailing, made["link"]["url"]).is_success


def test_mail_needs_a_public_address():
    with pytest.raises(ValueError, match="SUREHAND_PUBLIC_URL"):
        Settings(smtp_url="smtp://127.0.0.1", mail_from="lab@example.org")


@pytest.fixture
def send(monkeypatch):
    def send(url):
        monkeypatch.setattr(mail, "settings", lambda: Settings(smtp_url=url, **ADDRESSES))
        return mail.send([mail.Letter("ann@example.org", "Hello", "Text")])[0]

    return send


def test_a_mail_server_that_is_down_is_reported(send):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "could not be reached" in send(f"smtp://127.0.0.1:{silent.getsockname()[1]}")


def test_another_machine_gets_mail_only_over_verified_tls(send, smtp, tmp_path, monkeypatch):
    monkeypatch.setattr(mail, "_LOOPBACK", set())
    assert "does not offer encryption" in send(f"smtp://127.0.0.1:{smtp.port}")

    pem = tmp_path / "server.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-keyout", pem, "-out", pem], check=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem)

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=login == (b"lab", b"p@ss"), handled=False)

    with mail_server(tls_context=context, authenticator=check, auth_required=True) as server:
        url = f"smtp://lab:p%40ss@127.0.0.1:{server.port}"
        assert "certificate" in send(url)
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        assert "user name or password" in send(url.replace("%40", "a"))
        assert send(url) is None
        assert len(server.handler["ann@example.org"]) == 1
