"""Host names and protective headers."""

import re

import httpx
import pytest

from app.core.settings import Settings
from app.core.web import hosts
from tests.support.databases import on_sqlite
from tests.support.lab import PASSWORD, Client

LAB = Settings(public_url="https://lab.example.org", allowed_hosts="old.example.org, *.Ward.org")


@pytest.mark.parametrize(
    ("host", "ours"),
    [
        *((each, True) for each in ("localhost", "127.0.0.1", "10.1.2.3", "::1", "server")),
        *((each, True) for each in ("laptop.local", "LAB.example.org.", "old.example.org")),
        ("east.ward.org", True),
        *((each, False) for each in ("example.org", "lab.example.org.example.com", "award.org")),
        *((each, False) for each in ("127.0.0.1.example.com", "localhost.example.com", "ai.")),
    ],
)
def test_only_names_that_no_stranger_can_register_are_ours(host, ours, monkeypatch):
    monkeypatch.setattr(hosts, "settings", lambda: LAB)
    assert hosts.is_ours(host) is ours


@pytest.mark.parametrize(
    "wrong", [{"allowed_hosts": "https://lab.example.org"}, {"trusted_proxies": "proxy"}]
)
def test_a_setting_that_could_never_match_is_refused(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Settings(**wrong)


@pytest.mark.parametrize("host", ["rebound.example.com:8000", "odd_name!.example.com"])
@on_sqlite
def test_an_unknown_name_is_told_what_to_set(lab, host):
    refusal = Client(lab.url).get("/about", headers={"Host": host})
    assert refusal.status_code == 400
    assert "SUREHAND_ALLOWED_HOSTS" in refusal.json()["detail"]
    assert Client(lab.url).get("/about", headers={"Host": "[::1]:8000"}).is_success


@on_sqlite
def test_each_page_admits_only_the_styles_with_its_own_nonce(lab):
    pages = [httpx.get(f"{lab.url}/sessions/1", trust_env=False) for _ in range(2)]
    nonces = [re.search(r'nonce="(.+?)"', page.text)[1] for page in pages]
    assert nonces[0] != nonces[1]
    assert f"'nonce-{nonces[0]}'" in pages[0].headers["Content-Security-Policy"]
    assert "unsafe" not in pages[0].headers["Content-Security-Policy"]


@pytest.mark.parametrize("scheme", ["http", "https"])
@on_sqlite
def test_https_brings_secure_cookies_and_hsts(lab, scheme):
    form = {"email": lab.educator.account["email"], "password": PASSWORD}
    reply = Client(lab.url).post("/auth/sign-in", json=form, headers={"X-Forwarded-Proto": scheme})
    secured = ["; Secure" in cookie for cookie in reply.headers.get_list("Set-Cookie")]
    assert {*secured, "Strict-Transport-Security" in reply.headers} == {scheme == "https"}
