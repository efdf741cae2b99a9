"""One transaction a request."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends

from app.core.database import Db, transaction


def _request_transaction() -> Iterator[Db]:
    with transaction() as db:
        yield db


# The "function" scope commits before the response is sent, so success is never claimed early.
RequestDb = Annotated[Db, Depends(_request_transaction, scope="function")]
