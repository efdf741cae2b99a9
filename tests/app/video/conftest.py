import os

import pytest

import app.main  # noqa: F401
from app.core.jobs import broker


@pytest.fixture
def lab_without_workers(database, monkeypatch):
    monkeypatch.setattr(os, "nice", lambda _: 0)
    monkeypatch.setattr(broker, "announce", lambda _: None)
