import json
import logging

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from app.core.logs import RequestLog, start_logging
from app.core.settings import settings

PRIVATE = "Jane-Doe"


@pytest.fixture
def logged(monkeypatch, capsys):
    """Starts logging in JSON, and gives what reads the lines so far."""
    monkeypatch.setenv("SUREHAND_LOG_FORMAT", "json")
    monkeypatch.setattr(logging.root, "handlers", [])
    settings.cache_clear()

    def start():
        start_logging()
        return lambda: [json.loads(line) for line in capsys.readouterr().err.splitlines()]

    yield start
    logging.captureWarnings(False)
    settings.cache_clear()


def test_a_request_is_logged_by_its_template_and_id(logged):
    lines, application = logged(), FastAPI()
    application.get("/people/{name}")(lambda name: None)
    application.add_middleware(RequestLog)
    reply = TestClient(application).get(f"/people/{PRIVATE}?search={PRIVATE}")
    TestClient(application).get(f"/{PRIVATE}")

    found, unknown = lines()
    assert (found["route"], found["status"]) == ("/people/{name}", 200)
    assert found["request_id"] == reply.headers["X-Request-Id"] != unknown["request_id"]
    assert (unknown["route"], unknown["status"]) == (None, 404)
    assert PRIVATE not in str([found, unknown])


def test_an_error_is_logged_by_its_kind_and_place_and_not_its_message(logged, tmp_path):
    lines, log = logged(), logging.getLogger("app.test")
    try:
        try:
            (tmp_path / PRIVATE).read_text()
        except OSError as error:
            log.warning("Cannot read: %s", error)
            raise ValueError(PRIVATE) from error
    except ValueError:
        log.exception("It failed.")

    warning, failure = lines()
    assert warning["event"] == "Cannot read: FileNotFoundError: No such file or directory"
    assert all(each in failure["exception"] for each in ("test_logs.py", "FileNot", "ValueError"))
    assert PRIVATE not in str(failure)
