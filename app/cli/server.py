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
    from app import serving

    serving.serve(host=host, port=port, queues=list(QueueName) if worker else [])


@commands.command()
def worker(
    queue: Annotated[list[QueueName] | None, typer.Option(help="Both, if not given.")] = None,
    data_dir: DataDir = None,
) -> None:
    """Do a server's jobs, given its database, broker and data folder."""
    prepare(data_dir)
    from app.jobs.broker import prepare_local_broker
    from app.jobs.supervisor import running_workers

    prepare_local_broker(purge=False)
    with running_workers(queue or list(QueueName)), suppress(KeyboardInterrupt):
        while True:
            time.sleep(3600)


@commands.command()
def ping(data_dir: DataDir = None) -> None:
    """Check that this machine reaches the database and the broker."""
    prepare(data_dir)
    from app.database import connect
    from app.jobs.broker import check_broker

    connect().close()
    check_broker()
    typer.echo("The database and the broker answer.")


@commands.command()
def password_link(
    email: str,
    data_dir: DataDir = None,
    url: Annotated[str, typer.Option(help="The server's address.")] = "http://127.0.0.1:8000",
) -> None:
    """Print a link that sets an account's password. Run it on the server's machine."""
    prepare(data_dir)
    import app.tables  # noqa: F401
    from app.accounts.links import new_link
    from app.accounts.service import by_email
    from app.database import transaction
    from app.migrate import migrate

    migrate()
    with transaction() as db:
        link = new_link(db, "password_link", by_email(db, email), base_url=url)
    typer.echo(link)
