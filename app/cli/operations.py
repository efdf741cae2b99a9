"""`check`, `backup` and `restore`."""

from dataclasses import asdict
from typing import Annotated

import typer

from app.cli.installation import DataDir, prepare
from app.cli.output import JsonFlag, progress_bar, show

commands = typer.Typer()


@commands.command()
def check(
    data_dir: DataDir = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="Set orphaned files aside and queue stuck jobs again.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Look for damaged, missing and orphaned files, and stuck jobs. Exit with 1 if any."""
    prepare(data_dir)
    import app.tables  # noqa: F401
    from app.migrate import require_current
    from app.operations import check as checking

    require_current()
    with progress_bar("Checking") as progress:
        findings = checking.check(repair=repair, progress=progress)
    if as_json:
        show({"clean": not findings.problems} | asdict(findings), as_json=True)
    else:
        for prefix, found in (("Repaired ", findings.repaired), ("", findings.problems)):
            for each in found:
                typer.echo(f"{prefix}{each.kind.replace('_', ' ')} {each.what}: {each.detail}")
        typer.echo(f"Files checked: {findings.files}. Problems: {len(findings.problems)}.")
    raise typer.Exit(1 if findings.problems else 0)
