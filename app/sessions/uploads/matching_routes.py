from datetime import date
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field
from sqlalchemy import select

from app.core.schemas import Input, Output
from app.core.web.transaction import RequestDb
from app.people.callers import staff_only
from app.people.models import Subject
from app.people.subjects.schemas import SubjectName
from app.sessions.uploads.matching import Directory, FileKind, kind_of

router = APIRouter(tags=["uploads"], dependencies=staff_only)


class FileNames(Input):
    names: list[Annotated[str, Field(max_length=500)]] = Field(
        max_length=1000, description="A name may start with its folders"
    )


class FileMatch(Output):
    name: str
    subject: SubjectName | None = Field(description="Null unless the name says beyond doubt")
    candidates: list[SubjectName] = Field(description="Who it may be, when there is doubt")
    performed_on: date | None
    kind: FileKind | None


@router.post("/file-matches")
def match_files(db: RequestDb, form: FileNames) -> list[FileMatch]:
    """What each file's name says of its subject, date and kind, in the order given."""
    people = db.execute(select(Subject.id, Subject.code, Subject.name).order_by(Subject.code))
    directory = Directory([SubjectName.model_validate(person) for person in people])
    return [
        FileMatch(name=name, kind=kind_of(name), **directory.match(name)._asdict())
        for name in form.names
    ]
