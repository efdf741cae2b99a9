"""The base of every table, and column types that behave alike on SQLite and Postgres."""

from datetime import UTC, datetime
from typing import Any, ClassVar, Literal, Protocol
from uuid import UUID, uuid4

from pydantic import TypeAdapter
from sqlalchemy import JSON, DateTime, Dialect, ForeignKey, MetaData, String, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedColumn, mapped_column

from surehand import __version__


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Document(TypeDecorator[Any]):
    """A JSON column that holds one pydantic-checked type."""

    impl = JSON
    cache_ok = True

    def __init__(self, holds: Any) -> None:
        super().__init__(none_as_null=True)
        self.holds = holds
        self._adapter: TypeAdapter[object] = TypeAdapter(holds)

    def process_bind_param(self, value: object, dialect: Dialect) -> object:
        return None if value is None else self._adapter.dump_python(value, mode="json")

    def process_result_value(self, value: object, dialect: Dialect) -> object:
        return None if value is None else self._adapter.validate_python(value)


class Record(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: UtcTime, Literal: String}

    id: Mapped[UUID] = mapped_column(primary_key=True, default=uuid4, sort_order=-2)
    created_at: Mapped[datetime] = mapped_column(default=now, sort_order=-1)


class Editable(Record):
    """A row that two people might edit at once. Every change raises its revision."""

    __abstract__ = True

    revision: Mapped[int] = mapped_column(default=1)


class Binnable:
    """A row that waits in the bin when deleted. Queries skip it there unless they ask not to."""

    binned_at: Mapped[datetime | None] = mapped_column()


class Analysis(Record):
    """A result that never changes. Analysing again adds a row, which becomes the current one."""

    __abstract__ = True

    code_version: Mapped[str] = mapped_column(default=__version__)
    current: Mapped[bool] = mapped_column(default=True)


def reference(table: str, *, on_delete: str | None = None) -> MappedColumn[Any]:
    return mapped_column(ForeignKey(f"{table}.id", ondelete=on_delete), index=True)


def part_of(table: str) -> MappedColumn[Any]:
    """A reference to a row that this one does not outlive."""
    return reference(table, on_delete="CASCADE")


class Actor(Protocol):
    """Whoever is signed in, as far as the core knows them."""

    @property
    def id(self) -> UUID: ...
