from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated
from uuid import uuid5

from fastapi import Depends, Header, Request

from app.core.idempotency.service import create_once
from app.core.queries import Row
from app.core.web.transaction import RequestDb
from app.people.callers import Caller


@dataclass
class _Once:
    db: RequestDb
    caller: Caller
    request: Request
    idempotency_key: Annotated[
        str | None,
        Header(max_length=255, description="Repeating a request with it creates nothing new"),
    ] = None

    def create(self, table: type[Row], body: object, make: Callable[[], Row]) -> Row:
        if not self.idempotency_key:
            return make()
        key = uuid5(self.caller.id, f"{self.request.url.path} {self.idempotency_key}")
        return create_once(self.db, key, table, f"{self.request.url.query} {body}", make)


Once = Annotated[_Once, Depends()]
