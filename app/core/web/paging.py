"""Lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from sqlalchemy import Select, func, select

from app.core.queries import Row
from app.core.schemas import Output
from app.core.web.transaction import RequestDb

Item = TypeVar("Item")
Shown = TypeVar("Shown", bound=Output)


class Page(Output, Generic[Item]):
    items: list[Item]
    total: int
    limit: int
    offset: int


@dataclass
class _Pager:
    db: RequestDb
    limit: Annotated[int, Query(ge=1, le=500)] = 50
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0

    def page(self, query: Select[Row], schema: type[Shown]) -> Page[Shown]:
        return self.page_with(query, lambda rows: [schema.model_validate(row) for row in rows])

    def page_with(
        self, query: Select[Row], present: Callable[[Sequence[Row]], list[Item]]
    ) -> Page[Item]:
        """`present` gets the whole page, so that it can fetch what it needs in one query."""
        total = self.db.scalar(select(func.count()).select_from(query.order_by(None).subquery()))
        stable = query.order_by(query.column_descriptions[0]["entity"].id)
        rows = self.db.scalars(stable.limit(self.limit).offset(self.offset)).all()
        return Page(items=present(rows), total=total or 0, limit=self.limit, offset=self.offset)

    def page_of_list(self, items: list[Item]) -> Page[Item]:
        shown = items[self.offset : self.offset + self.limit]
        return Page(items=shown, total=len(items), limit=self.limit, offset=self.offset)


Pager = Annotated[_Pager, Depends()]
