"""The tests play the proxy on loopback, and so can say which address a request came from."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest

from app.core.columns import now
from app.core.errors import TooManyError
from app.people import credentials, rate_limits
from app.people.accounts import passwords
from tests.support.databases import database_of, on_both
from tests.support.lab import PASSWORD, Client
from tests.support.services import free_port, wait_until


def client_at(url, address):
    client = Client(url)
    client.headers["X-Forwarded-For"] = address
    return client


def sign_in(client, email, password=PASSWORD):
    return client.post("/auth/sign-in", json={"email": email, "password": password})


@on_both
def test_guesses_sent_at_once_to_two_servers_share_one_limit(lab):
    email = lab.invite("educator").account["email"]
    second = lab.run("serve", "--port", str(port := free_port()), "--no-worker")
    clients = [client_at(url, "192.0.2.1") for url in (lab.url, f"http://127.0.0.1:{port}")]
    wait_until(lambda: clients[1].read("/health"), ignoring=httpx.TransportError)
    with ThreadPoolExecutor(14) as pool:
        guesses = pool.map(lambda client: sign_in(client, email, "guess"), clients * 7)
        assert sorted(each.status_code for each in guesses) == [401] * 10 + [429] * 4
    second.terminate()

    refusal = sign_in(clients[0], email)
    assert refusal.status_code == 429
    assert 0 < int(refusal.headers["Retry-After"]) <= 300
    # The proxy adds the true address to whatever the guesser has claimed.
    assert sign_in(client_at(lab.url, "192.0.2.99, 192.0.2.1"), email).status_code == 429
    assert sign_in(client_at(lab.url, "192.0.2.2"), email).status_code == 200


def test_strangers_cannot_lock_someone_out_of_their_usual_browser_or_a_link(lab):
    account = lab.invite("educator").account
    usual, new = (client_at(lab.url, "192.0.2.3") for _ in range(2))
    sign_in(usual, account["email"])
    usual.ok("POST", "/auth/sign-out")
    with database_of(lab):
        for _ in range(29):  # Hashing each guess would take seconds.
            rate_limits.spend((passwords._PER_ACCOUNT, account["email"]))
    assert sign_in(client_at(lab.url, "192.0.2.4"), account["email"], "guess").status_code == 401

    assert [sign_in(each, account["email"]).status_code for each in (new, usual)] == [429, 200]
    link = lab.admin.ok("POST", f"/accounts/{account['id']}/password-link")["url"]
    new.ok("POST", "/auth/choose-password", {"secret": link.split("#")[1], "password": PASSWORD})


def test_one_network_is_limited_over_all_accounts_and_links(lab):
    with database_of(lab):
        for _ in range(99):
            network = "2001:db8::/64"
            rate_limits.spend((passwords._PER_CLIENT, network), (credentials._WRONG_LINKS, network))
    clients = [client_at(lab.url, each) for each in ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")]
    guesses = [sign_in(each, f"{n}@example.org") for n, each in enumerate(clients)]
    links = [each.post("/auth/demo", json={"secret": "guess"}) for each in clients]
    assert [each.status_code for each in guesses + links] == [401, 429, 401] * 2


def test_a_limit_ends_on_time_however_often_it_is_knocked_on(database, monkeypatch):
    allowance, start = (rate_limits.Limit("tries", most=1, minutes=5), "someone"), now()

    def spend_after(minutes):
        monkeypatch.setattr(rate_limits, "now", lambda: start + timedelta(minutes=minutes))
        rate_limits.spend(allowance)

    spend_after(0)
    for minutes, wait in ((1, "4 minutes"), (4.5, "a minute")):
        with pytest.raises(TooManyError, match=f"Too many tries. Try again in {wait}."):
            spend_after(minutes)
    spend_after(5)
