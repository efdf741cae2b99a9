"""Start the server, with or without workers."""

import gc
import math
import socket
from collections.abc import Sequence
from contextlib import suppress

import anyio.to_thread
import uvicorn

from app.admin import demo
from app.admin.backup.migrate import migrate
from app.api import create_application
from app.core.database import Db, transaction
from app.core.files import disk, pending
from app.core.jobs import broker, sweeper
from app.core.jobs.supervisor import running_workers
from app.core.settings import settings
from app.core.upkeep import keeping_up
from app.main import CHORES, CHORES_AT_START
from app.people.accounts import service as accounts
from app.people.links import new_link
from surehand.errors import InputError


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # A request changes threads while it holds a lock in the database. If requests that wait
        # for that lock could take every thread, none would ever finish.
        anyio.to_thread.current_default_thread_limiter().total_tokens = math.inf
        await super().startup(sockets)


def serve(*, host: str, port: int, queues: Sequence[str]) -> None:
    with _listen(host, port) as listener:
        base_url = _address(host, listener.getsockname()[1])
        migrate()
        pending.folder().mkdir(exist_ok=True)
        # On a full disk the pages must still open, and the sweeper sends the jobs later.
        has_room = not disk.is_full()
        broker.prepare_local_broker(purge=has_room)
        with transaction() as db:
            if has_room:
                sweeper.resend_unclaimed(db, overdue_only=False)
            ways_in = _ways_in(db, base_url)
        config = uvicorn.Config(
            create_application(),
            log_config=None,
            access_log=False,  # A search in a query string may hold someone's name.
            server_header=False,
            proxy_headers=False,  # The application reads them, from trusted proxies only.
            timeout_graceful_shutdown=1,  # Event streams never end by themselves.
        )
        # Or the collector would often walk every imported module in the middle of a request.
        gc.freeze()
        with (
            running_workers(queues),
            keeping_up(CHORES_AT_START, CHORES),
            suppress(KeyboardInterrupt),
        ):
            print(f"Surehand is at {base_url}, with its data in {settings().data_dir}")
            print(*ways_in, sep="\n", flush=True)
            _Server(config).run(sockets=[listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        ) from error
    # asyncio sets this only on sockets that it made; without it, replies wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    shown = "localhost" if host in {"0.0.0.0", "::"} else f"[{host}]" if ":" in host else host
    return f"http://{shown}:{port}"


def _ways_in(db: Db, base_url: str) -> list[str]:
    if settings().demo:
        return demo.open_demo(db, base_url=base_url)
    if accounts.any_exist(db):
        return []
    return [f"Create the first admin: {new_link(db, 'setup_link', None, base_url=base_url)}"]
