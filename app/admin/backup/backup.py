"""Backing up a lab that is in use."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.admin.erasure import ledger
from app.admin.storage import archive, leftovers, locks, records, revisions
from app.admin.storage.archive import Backup, ListedFile, Manifest
from app.core.columns import now
from app.core.database import connect
from app.core.settings import settings
from surehand import __version__
from surehand.errors import InputError
from surehand.progress import Progress, ignore_progress

Fetch = Callable[[ListedFile, Path], bool]
"""Puts a file in the backup's folder, or says that the lab has no good copy."""


def back_up(folder: Path, *, keep: int | None, progress: Progress) -> Backup:
    """Add a backup to a folder of them. One that lacks a file is named as incomplete."""
    if folder.is_relative_to(settings().data_dir):
        raise InputError("A backup inside the data folder would be lost with it. Choose another.")
    with locks.holding(folder, alone=True, refusal=f"Another backup into {folder} is under way."):
        earlier = archive.backups_in(folder)
        with connect() as connection:
            if {each.manifest.lab for each in earlier} - {revisions.lab_of(connection)}:
                raise InputError(f"{folder} holds another lab's backups. Choose another folder.")

        def fetch(file: ListedFile, target: Path) -> bool:
            shared = any(file.link(each.folder, target) for each in earlier[:1])
            return shared or file.copy(settings().data_dir, target)

        with draft_folder(folder / ".unfinished") as draft:
            manifest = _fill(draft, fetch, progress)
            ledger.complete()
            ledger.add(ledger.read(ledger.own()), to=folder / ledger.NAME)
            name = f"{manifest.started_at:%Y-%m-%dT%H%M%S.%fZ}"
            made = _publish(draft, manifest, name + "-incomplete" * bool(manifest.lost_files))
        if not manifest.lost_files:
            archive.remember(made)
            _drop(earlier[keep - 1 :] if keep else [])
        return made


def set_lab_aside(reason: str) -> Path:
    """A backup inside the data folder. Its files are links, so it takes little time and room."""

    def fetch(file: ListedFile, target: Path) -> bool:
        with suppress(FileNotFoundError):
            file.place_in(target).hardlink_to(settings().data_dir / file.name)
        return (target / file.name).exists()

    place = leftovers.place_for(reason)
    with draft_folder(leftovers.draft_for("unfinished")) as draft:
        return _publish(draft, _fill(draft, fetch, ignore_progress), place.name).folder


@contextmanager
def draft_folder(folder: Path) -> Iterator[Path]:
    shutil.rmtree(folder, ignore_errors=True)  # Left by a run that was killed.
    folder.mkdir(mode=0o700, parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _fill(draft: Path, fetch: Fetch, progress: Progress) -> Manifest:
    database = draft / archive.DATABASE
    fetched: dict[str, bool] = {}
    while True:
        started_at = now()
        database.unlink(missing_ok=True)
        records.snapshot(database)
        with records.opened(database) as copy:
            files = archive.listed_files(copy)
            revision, lab = revisions.revision_of(copy), revisions.lab_of(copy)
        for number, file in enumerate(files, start=1):
            if file.name not in fetched:
                fetched[file.name] = fetch(file, draft)
            progress(number / len(files))
        lost = {file.name for file in files if not fetched[file.name]}
        # Otherwise a file was deleted after the records were read. They are read again, and
        # the next round, which copies only what is new, is over much sooner.
        if not lost or lost <= {file.name for file in files_of_the_lab()}:
            break
    for name in fetched.keys() - {file.name for file in files}:
        (draft / name).unlink(missing_ok=True)
    assert revision is not None
    return Manifest(
        version=__version__,
        revision=revision,
        lab=lab,
        started_at=started_at,
        data_dir=settings().data_dir,
        database_sha256=archive.checksum(database),
        files=len(files),
        bytes=sum(file.size for file in files),
        lost_files=sorted(lost),
    )


def files_of_the_lab() -> list[ListedFile]:
    with connect() as connection:
        return archive.listed_files(connection)


def _publish(draft: Path, manifest: Manifest, name: str) -> Backup:
    (draft / archive.MANIFEST).write_text(manifest.model_dump_json(indent=2))
    os.sync()  # Or a power cut could leave the final name on files that never reached the disk.
    published = draft.rename(draft.with_name(name))
    os.sync()
    return Backup(published, manifest)


def _drop(backups: list[Backup]) -> None:
    for each in backups:
        # Renamed first, so that what an interruption leaves is not taken for a backup.
        shutil.rmtree(each.folder.rename(each.folder.with_name(".unfinished")))
