"""A backup on disk: a folder with a manifest, the records as a SQLite file, and the stored files.

Backups share unchanged files through hard links, so each is whole and can be deleted alone.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import AwareDatetime, BaseModel, TypeAdapter, ValidationError
from sqlalchemy import Connection, select

from app.admin.storage import records, revisions
from app.core.files.models import StoredFile
from app.core.settings import settings
from surehand.errors import InputError

MANIFEST = "manifest.json"
DATABASE = "surehand.db"


class Manifest(BaseModel):
    """Written last, so that a folder without one is no backup."""

    version: str
    revision: str
    lab: str
    started_at: AwareDatetime
    data_dir: Path
    database_sha256: str
    files: int
    bytes: int
    lost_files: list[str]
    """Those that were missing or damaged in the lab itself."""


@dataclass(frozen=True)
class ListedFile:
    name: str
    """Its path inside a data folder or a backup."""
    size: int
    sha256: str

    def is_in(self, folder: Path) -> bool:
        try:
            return checksum(folder / self.name) == self.sha256
        except OSError:
            return False

    def link(self, source: Path, target: Path) -> bool:
        """False if the disk has no hard links, or the source no good copy."""
        try:
            self.place_in(target).hardlink_to(source / self.name)
        except OSError:
            return False
        if not (good := self.is_in(target)):
            (target / self.name).unlink()
        return good

    def copy(self, source: Path, target: Path) -> bool:
        """False if the source has no good copy. A failure to write is raised."""
        digest = hashlib.sha256()
        with self.place_in(target).open("wb") as copy:
            for piece in _pieces(source / self.name):
                digest.update(piece)
                copy.write(piece)
        if not (good := digest.hexdigest() == self.sha256):
            (target / self.name).unlink()
        return good

    def place_in(self, folder: Path) -> Path:
        (folder / self.name).parent.mkdir(parents=True, exist_ok=True)
        return folder / self.name


def _pieces(path: Path) -> Iterator[bytes]:
    with suppress(OSError), path.open("rb") as file:
        while piece := file.read(2**20):
            yield piece


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def listed_files(connection: Connection) -> list[ListedFile]:
    """By the columns that every revision has."""
    columns = StoredFile.__table__.c
    rows = connection.execute(select(columns.owner_id, columns.id, columns.size, columns.sha256))
    return [ListedFile(f"files/{r.owner_id.hex}/{r.id.hex}", r.size, r.sha256) for r in rows]


@dataclass(frozen=True)
class Backup:
    folder: Path
    manifest: Manifest

    @classmethod
    def read(cls, folder: Path) -> "Backup":
        try:
            return cls(folder, Manifest.model_validate_json((folder / MANIFEST).read_bytes()))
        except (FileNotFoundError, ValidationError):
            raise InputError(f"{folder / MANIFEST} is damaged. Choose another backup.") from None

    def verified_files(self) -> list[ListedFile]:
        """What it must hold, from records that are checked first."""
        if self.manifest.revision not in revisions.known():
            raise InputError(
                f"A newer Surehand ({self.manifest.version}) made this backup. "
                "Upgrade Surehand to restore it."
            )
        if not ListedFile(DATABASE, 0, self.manifest.database_sha256).is_in(self.folder):
            raise InputError(f"{self.folder / DATABASE} is damaged. Choose another backup.")
        with records.opened(self.folder / DATABASE) as connection:
            return listed_files(connection)


def backups_in(folder: Path) -> list[Backup]:
    """The latest first."""
    found = []
    for manifest in folder.glob(f"[!.]*/{MANIFEST}"):
        with suppress(InputError):
            found.append(Backup.read(manifest.parent))
    return sorted(found, key=lambda backup: backup.manifest.started_at, reverse=True)


def choose(path: Path) -> Backup:
    """The backup at this path, or the latest whole one in it."""
    if (path / MANIFEST).is_file():
        return Backup.read(path)
    # Passing over a damaged one in silence would lose the days between it and the one before.
    latest = max(path.glob("[0-9]*Z"), default=None)
    if latest is None:
        raise InputError(f"There is no whole backup in {path}.")
    return Backup.read(latest)


def _note() -> Path:
    return settings().data_dir / "last-backup.json"


def remember(backup: Backup) -> None:
    """In the data folder and not the database, so that a restored copy claims no backups."""
    draft = _note().with_suffix(".draft")
    draft.write_bytes(TypeAdapter(Backup).dump_json(backup))
    draft.replace(_note())


def forget() -> None:
    _note().unlink(missing_ok=True)


def last_backup() -> Backup | None:
    try:
        return TypeAdapter(Backup).validate_json(_note().read_bytes())
    except (OSError, ValidationError):
        return None
