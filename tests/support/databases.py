"""Which databases a test runs on, and the way into one from the tests' own process.

A test of the shared `lab` runs on Postgres, whose SQL is the stricter, while the browser's tests
take the same routes on SQLite. A test that opens a database of its own runs on both.
"""

import os
from contextlib import contextmanager
from unittest.mock import patch

import pytest

import app.main  # noqa: F401
from app.core.database import engine, transaction
from app.core.jobs.broker import celery
from app.core.settings import settings

on_sqlite = pytest.mark.databases("sqlite")
on_postgres = pytest.mark.databases("postgres")
on_both = pytest.mark.databases("sqlite", "postgres")


@contextmanager
def pointed_at(environment, *, clear=False):
    """Point this process at the database, broker and data folder that these variables name."""
    with patch.dict(os.environ, environment, clear=clear):
        _forget_the_lab()
        try:
            yield
        finally:
            _forget_the_lab()


@contextmanager
def database_of(lab):
    """For rows that only long work would make."""
    with pointed_at(lab.variables), transaction() as db:
        yield db


def _forget_the_lab():
    if engine.cache_info().currsize:
        engine().dispose()
    for cached in (settings, engine, celery):
        cached.cache_clear()
