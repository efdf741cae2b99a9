import shutil

import pytest

from app.admin.backup.migrate import migrate
from app.core.database import engine
from tests.support.databases import pointed_at
from tests.support.lab import variables


@pytest.fixture
def empty_database(backend, tmp_path):
    """Point this process at a new database with no tables."""
    with pointed_at(variables(data_dir=tmp_path, **backend())):
        yield engine()


@pytest.fixture(scope="session")
def templates():
    """By the kind of database: the data folder and the URL of one that has just been migrated."""
    return {}


@pytest.fixture
def database(database_kind, backend, templates, tmp_path, tmp_path_factory):
    """Point this process at a new lab's database, for tests that call services themselves."""
    if database_kind not in templates:
        folder, settings = tmp_path_factory.mktemp("template"), backend()
        with pointed_at(variables(data_dir=folder, **settings)):
            migrate()
        templates[database_kind] = folder, settings.get("database_url")
    folder, url = templates[database_kind]
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    with pointed_at(variables(data_dir=tmp_path, **(backend(copy_of=url) if url else {}))):
        yield engine()
