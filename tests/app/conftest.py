import pytest

from app.core.database import engine
from app.core.jobs.broker import celery
from app.core.settings import settings


@pytest.fixture
def empty_database(backend, tmp_path, monkeypatch):
    """Point this process at a new database, for tests that call services themselves."""
    for name, value in ({"data_dir": tmp_path} | backend()).items():
        monkeypatch.setenv(f"SUREHAND_{name.upper()}", str(value))
    for cached in (settings, engine, celery):
        cached.cache_clear()
    yield engine()
    engine().dispose()
