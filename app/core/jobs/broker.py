"""The Celery application, through which workers hear of jobs."""

import logging
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import get_args
from uuid import UUID

from celery import Celery
from kombu.exceptions import OperationalError
from kombu.transport import sqlalchemy as sqlalchemy_transport

from app.core.jobs.models import Queue
from app.core.settings import settings
from surehand.errors import InputError

RUN_JOB = "surehand.run_job"

log = logging.getLogger(__name__)


@cache
def celery() -> Celery:
    application = Celery("surehand", set_as_current=False)
    application.conf.update(
        task_ignore_result=True,
        task_publish_retry=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        worker_cancel_long_running_tasks_on_connection_loss=True,  # None is acknowledged late.
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    if url := settings().broker_url:
        application.conf.update(
            broker_url=url,
            # A worker takes no more than it can start, so that other machines get their share.
            worker_prefetch_multiplier=1,
            broker_transport_options={
                # With it, an ack during an outage fails before its prefetch credit is returned, and
                # the worker never hears of another job. Leases make acks needless.
                "ack_emulation": False,
                "max_retries": 0,
                "socket_timeout": 5,
                "socket_connect_timeout": 2,
            },
        )
    else:
        # As a transport option, this would be passed on to `create_engine`, which rejects it.
        sqlalchemy_transport.Transport.polling_interval = 0.1
        # The sweeper sends lost messages again. On a full disk, kombu would dump them to files.
        sqlalchemy_transport.Channel.do_restore = False
        application.conf.update(
            broker_url=f"sqla+sqlite:///{_local_file()}",
            # With a limit, this transport's consumer idles for up to 2 s between jobs.
            worker_prefetch_multiplier=0,
        )
    return application


def _local_file() -> Path:
    return settings().folder("database") / "broker.db"


def prepare_local_broker(*, purge: bool) -> None:
    """Create the broker's tables before workers race to."""
    if settings().broker_url:
        return
    with celery().connection_for_write() as connection:
        for queue in get_args(Queue):
            connection.default_channel.queue_declare(queue)
            if purge:
                connection.default_channel.queue_purge(queue)


def drop_delivered() -> None:
    """The local transport keeps every message, and reads past them all at each poll."""
    if not settings().broker_url:
        with closing(sqlite3.connect(_local_file())) as connection, connection:
            connection.execute("DELETE FROM kombu_message WHERE NOT visible")


def check_broker() -> None:
    try:
        with celery().connection_for_write() as connection:
            connection.ensure_connection(max_retries=0)
    except OperationalError as error:
        raise InputError(f"Cannot reach the broker: {error}") from error


def announce(jobs: dict[UUID, Queue]) -> None:
    """Tell the workers. A failure loses nothing, since the sweeper tells them again."""
    try:
        for job_id, queue in jobs.items():
            celery().send_task(RUN_JOB, args=[str(job_id)], queue=queue)
    except Exception as error:
        log.warning("The broker cannot be reached (%s); jobs will be sent again.", error)
