"""Rate limits. They are counted in the database, so they hold across servers and restarts."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import delete, select, update

from app.core.columns import now
from app.core.database import Db, transaction
from app.core.errors import TooManyError
from app.core.queries import upsert
from app.people.models import RateLimitUse


@dataclass(frozen=True)
class Limit:
    counts: str
    """What there can be too many of, in the words of the refusal."""
    most: int
    minutes: int


Allowance = tuple[Limit, str]
"""A limit, and whom it is counted for."""


def spend(*allowances: Allowance) -> None:
    """Count one use of each, or refuse and count none, so that knocking adds no wait."""
    with transaction() as db:
        forget_old(db)
    with transaction() as db:
        for limit, whose in allowances:
            ends_at = now() + timedelta(minutes=limit.minutes)
            first = upsert(db, RateLimitUse).values(key=_key(limit, whose), uses=1, ends_at=ends_at)
            counting = first.on_conflict_do_update(
                index_elements=[RateLimitUse.key], set_={"uses": RateLimitUse.uses + 1}
            )
            uses, ends_at = db.execute(
                counting.returning(RateLimitUse.uses, RateLimitUse.ends_at)
            ).one()
            if uses > limit.most:
                raise _refusal(limit, ends_at - now())


@contextmanager
def counting_failure(*allowances: Allowance) -> Iterator[None]:
    """Counts first and gives back on success, so that guesses sent at once cannot outrun it.

    It commits by itself. On SQLite, the request must therefore have written nothing yet.
    """
    spend(*allowances)
    yield
    with transaction() as db:
        for allowance in allowances:
            used = (RateLimitUse.key == _key(*allowance)) & (RateLimitUse.uses > 0)
            db.execute(update(RateLimitUse).where(used).values(uses=RateLimitUse.uses - 1))


def _key(limit: Limit, whose: str) -> str:
    return hashlib.sha256(f"{limit} {whose}".encode()).hexdigest()


def forget_old(db: Db) -> None:
    old = (
        select(RateLimitUse.id)
        .where(RateLimitUse.ends_at <= now())
        .with_for_update(skip_locked=True)
    )
    db.execute(delete(RateLimitUse).where(RateLimitUse.id.in_(old)))


def _refusal(limit: Limit, wait: timedelta) -> TooManyError:
    seconds = max(1, math.ceil(wait.total_seconds()))
    minutes = math.ceil(seconds / 60)
    in_words = "a minute" if minutes == 1 else f"{minutes} minutes"
    return TooManyError(f"Too many {limit.counts}. Try again in {in_words}.", retry_after_s=seconds)


async def _client(request: Request) -> str:
    host = request.client.host if request.client else ""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    # One IPv6 connection comes with a whole network of addresses.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


ClientAddress = Annotated[str, Depends(_client)]
