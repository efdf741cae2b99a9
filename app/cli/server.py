"""`serve`, `worker`, and the way back in for an admin who has lost their password."""

import time
from contextlib import suppress
from enum import StrEnum
from typing import Annotated

import typer

from app.cli.installation import DataDir, prepare
from surehand.errors import InputError

commands = typer.Typer()


class QueueName(StrEnum):
    analysis = "analysis"
    training = "training"


@commands.command()
def serve(
    demo: Annotated[bool, typer.Option("--demo", help="Open a simulated lab.")] = False,
    data_dir: DataDir = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    worker: Annotated[bool, typer.Option(help="Also do the jobs on this machine.")] = True,
) -> None:
    """Migrate the database, then serve the pages and the API."""
    if demo and host not in {"127.0.0.1", "::1", "localhost"}:
        raise InputError("The demo serves this computer only. Leave out --host.")
    prepare(data_dir, demo=demo)
    from app.admin.storage.locks import lab_in_use
    from app.cli import serving

    with lab_in_use():
        serving.serve(host=host, port=port, queues=list(QueueName) if worker else [])


@commands.command()
def worker(
    queue: Annotated[list[QueueName] | None, typer.Option(help="Both, if not given.")] = None,
    data_dir: DataDir = None,
    check: Annotated[
        bool, typer.Option("--check", help="Start nothing; fail unless this machine runs them.")
    ] = False,
) -> None:
    """Do a server's jobs, given its database, broker and data folder."""
    prepare(data_dir)
    queues = queue or list(QueueName)
    if check:
        from app.admin.status.heartbeat import check_workers

        check_workers(queues)
        typer.echo(f"This machine works on: {', '.join(queues)}.")
        return
    from app.admin.storage import revisions
    from app.admin.storage.locks import lab_in_use
    from app.core.jobs.broker import prepare_local_broker
    from app.core.jobs.supervisor import running_workers

    revisions.is_current()  # Refuses a newer database. Each worker waits for an older one.
    prepare_local_broker(purge=False)
    with lab_in_use(), running_workers(queues), suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)


@commands.command()
def ping(data_dir: DataDir = None) -> None:
    """Check that this machine reaches the database and the broker."""
    prepare(data_dir)
    from app.admin.storage.revisions import revision_of
    from app.core.database import connect
    from app.core.jobs.broker import check_broker

    with connect() as connection:
        revision_of(connection)
    check_broker()
    typer.echo("The database and the broker answer.")


@commands.command()
def password_link(
    email: str,
    data_dir: DataDir = None,
    url: Annotated[str, typer.Option(help="The server's address.")] = "http://127.0.0.1:8000",
    admin: Annotated[
        bool, typer.Option("--admin", help="Also switch the account on, as an admin.")
    ] = False,
) -> None:
    """Print a link that sets an account's password. Run it on the server's machine."""
    prepare(data_dir)
    import app.main  # noqa: F401
    from app.admin.backup.migrate import migrate
    from app.admin.storage.revisions import require_lab
    from app.core.audit import service as audit
    from app.core.database import transaction
    from app.core.queries import assign
    from app.people.accounts.service import by_email
    from app.people.links import new_link

    require_lab()
    migrate()
    with transaction() as db:
        account = by_email(db, email)
        if admin and assign(db, account, {"role": "admin", "active": True}):
            audit.record(db, None, "made_admin", account)
        if not account.active:
            raise InputError(f"{email} is switched off. If no admin is left, add --admin.")
        link = new_link(db, "password_link", account, base_url=url)
    typer.echo(link)
