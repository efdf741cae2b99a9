"""The simulated labs that releases left here: a data folder and the API's answers, for each."""

import hashlib
import json
import lzma
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path
from uuid import UUID

from surehand.detector.weights import STARTER

HERE = Path(__file__).parent
DATABASE = "database/surehand.db"
PUBLIC_URL = "http://lab.example.org"
VERSIONS = sorted(path.parent.name for path in HERE.glob("*/data.tar.xz"))
_WEIGHTS = "SELECT owner_id, id FROM stored_file WHERE id IN (SELECT weights_id FROM detector)"


def as_uuid(stored):
    return str(UUID(stored))


def pack(data_dir, record, target):
    """Trained weights, at 6 MB each, are left out. The starter's stand in for them."""
    target.mkdir()
    with closing(sqlite3.connect(data_dir / DATABASE)) as database:
        for owner_id, file_id in database.execute(_WEIGHTS).fetchall():
            (data_dir / "files" / owner_id / file_id).unlink()
        database.execute("VACUUM")
    with tarfile.open(target / "data.tar.xz", "w:xz", preset=9) as archive:
        for name in (DATABASE, "files"):
            archive.add(data_dir / name, name)
    (target / "answers.json.xz").write_bytes(lzma.compress(json.dumps(record).encode()))


def unpack(version, data_dir):
    """Returns an admin's `token`, and the release's `answers` by path."""
    with tarfile.open(HERE / version / "data.tar.xz") as archive:
        archive.extractall(data_dir, filter="data")
    facts = (STARTER.stat().st_size, hashlib.sha256(STARTER.read_bytes()).hexdigest())
    with closing(sqlite3.connect(data_dir / DATABASE)) as database, database:
        for owner_id, file_id in database.execute(_WEIGHTS).fetchall():
            shutil.copy(STARTER, data_dir / "files" / owner_id / file_id)
            update = "UPDATE stored_file SET size = ?, sha256 = ? WHERE id = ?"
            database.execute(update, (*facts, file_id))
    return json.loads(lzma.decompress((HERE / version / "answers.json.xz").read_bytes()))
