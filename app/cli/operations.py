"""`backup`, `restore` and `check`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from app.cli.installation import DataDir, prepare
from app.cli.output import JsonFlag, progress_bar, show
from surehand.errors import InputError
from surehand.progress import Progress

commands = typer.Typer()

_TAKEN_AGAIN = {
    "erased": "Subjects erased again",
    "active": "Accounts switched off, because their access changed after the backup",
    "password_hash": "Accounts that need a password link, because their password has changed",
    "consent_training": "Consents to training withdrawn again",
    "consent_research": "Consents to research withdrawn again",
    "consent_example": "Consents to serve as an example withdrawn again",
    "example_session_id": "Tasks whose example was withdrawn again",
    "masks": "Camera set-ups that show only the hands, until their masks are drawn again",
}


@commands.command()
def backup(
    folder: Annotated[Path, typer.Argument(resolve_path=True, help="Where backups are kept.")],
    data_dir: DataDir = None,
    keep: Annotated[int | None, typer.Option(min=1, help="Delete all but this many.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a backup to a folder, while the lab is in use. Exit with 1 if it lacks a file."""
    with _working("Backing up", data_dir) as progress:
        from app.admin.backup.backup import back_up
        from app.admin.storage import locks, revisions

        revisions.require_lab()
        with locks.lab_in_use():
            made = back_up(folder, keep=keep, progress=progress)
    lost = made.manifest.lost_files
    if as_json:
        show({"backup": str(made.folder)} | made.manifest.model_dump(mode="json"), as_json=True)
    else:
        typer.echo(f"Backed up the records and {made.manifest.files} files to {made.folder}")
    if lost:
        typer.echo(
            f"INCOMPLETE: {len(lost)} of the lab's files are missing or damaged. "
            "Run `surehand check --repair`, then back up again.",
            err=True,
        )
        raise typer.Exit(1)


@commands.command()
def restore(
    path: Annotated[
        Path,
        typer.Argument(resolve_path=True, help="A backup, or a folder of them for its latest."),
    ],
    data_dir: DataDir = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace the lab there.")] = False,
    erasures: Annotated[Path | None, typer.Option(help="The lab's latest erasures.txt.")] = None,
    without_erasures: Annotated[
        bool, typer.Option("--without-erasures", help="Go on although that file is lost.")
    ] = False,
    without_damaged_files: Annotated[
        bool, typer.Option("--without-damaged-files", help="Restore what is sound of the backup.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Verify a backup and make it this lab, in SQLite or Postgres. The lab must be stopped."""
    with _working("Restoring", data_dir) as progress:
        from app.admin.backup import restore as restoring
        from app.admin.storage import archive

        chosen = archive.choose(path)
        restored = restoring.restore(
            chosen,
            replace=replace,
            erasures=erasures,
            without_erasures=without_erasures,
            without_damaged_files=without_damaged_files,
            progress=progress,
        )
    if as_json:
        result = {
            "backup": str(chosen.folder),
            "withdrawn": {what: restored.withdrawn[what] for what in _TAKEN_AGAIN},
            "lost_files": restored.lost_files,
            "former_lab": restored.former_lab and str(restored.former_lab),
        }
        show(result, as_json=True)
        return
    typer.echo(f"Restored the lab as it was at {chosen.manifest.started_at:%Y-%m-%d %H:%M} UTC.")
    for what, count in (+restored.withdrawn).items():
        typer.echo(f"{_TAKEN_AGAIN[what]}: {count}")
    if restored.lost_files:
        typer.echo(f"Files that are lost, which `surehand check` lists: {len(restored.lost_files)}")
    if restored.former_lab:
        typer.echo(f"The lab that it replaced is kept in {restored.former_lab}")
    typer.echo("Everyone must sign in again, and programs need new tokens.")


@commands.command()
def check(
    data_dir: DataDir = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Mend what can be mended, and delete nothing.")
    ] = False,
    backup: Annotated[
        Path | None, typer.Option(resolve_path=True, help="Check this backup instead.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Look for damaged, missing and orphaned files, and stuck jobs. Exit with 1 if any."""
    if backup and repair:
        raise InputError("A backup cannot be repaired. Make a new one.")
    with _working("Checking", data_dir) as progress:
        from app.admin.backup import check as checking
        from app.admin.storage import archive

        if backup:
            findings = checking.check_backup(archive.choose(backup), progress=progress)
        else:
            findings = checking.check(repair=repair, progress=progress)
    if as_json:
        show({"clean": not findings.problems} | asdict(findings), as_json=True)
    else:
        for prefix, found in (("Repaired ", findings.repaired), ("", findings.problems)):
            for each in found:
                typer.echo(f"{prefix}{each.kind.replace('_', ' ')} {each.what}: {each.detail}")
        typer.echo(f"Files checked: {findings.files}. Problems: {len(findings.problems)}.")
    raise typer.Exit(1 if findings.problems else 0)


@contextmanager
def _working(description: str, data_dir: Path | None) -> Iterator[Progress]:
    prepare(data_dir)
    from sqlalchemy.exc import DBAPIError

    import app.main  # noqa: F401
    from app.core.settings import settings

    folder = settings().data_dir
    if os.geteuid() == 0 and folder.exists() and folder.stat().st_uid != 0:
        raise InputError(f"Run this as the owner of {folder}, who could not open root's files.")
    os.umask(0o077)
    try:
        with progress_bar(description) as progress:
            yield progress
    except DBAPIError as error:
        raise InputError(f"The database failed: {error.orig}") from error
