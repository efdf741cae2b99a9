import os

import pytest

import app.main  # noqa: F401
from app.admin.backup.migrate import migrate
from app.core.jobs import broker


@pytest.fixture
def lab_without_workers(empty_database, monkeypatch):
    monkeypatch.setattr(os, "nice", lambda _: 0)
    monkeypatch.setattr(broker, "announce", lambda _: None)
    migrate()
