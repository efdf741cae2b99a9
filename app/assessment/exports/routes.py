from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Response
from sqlalchemy import select

from app.assessment.exports import dictionary, methods, research, summaries
from app.assessment.exports.schemas import ResearchMethods
from app.core.audit import service as audit
from app.core.queries import find
from app.core.schemas import Line
from app.core.spreadsheets import Sheet, as_csv, as_xlsx
from app.core.web import downloads
from app.core.web.transaction import RequestDb
from app.people.callers import Caller, Staff, staff_only
from app.people.subjects.dependencies import VisibleSubject
from app.sessions.tasks.models import Task

router = APIRouter(tags=["exports"])


def _scope(
    db: RequestDb, _caller: Staff, task_id: UUID | None = None, cohort: Line = ""
) -> research.Scope:
    return research.Scope(find(db, select(Task), task_id) if task_id else None, cohort)


ChosenScope = Annotated[research.Scope, Depends(_scope)]


@router.get("/subjects/{subject_id}/summary.pdf", **downloads.route_options("pdf"))
def export_summary(db: RequestDb, caller: Caller, subject: VisibleSubject) -> Response:
    """One page: standing by task, sign-offs, learning curves and the latest feedback."""
    audit.record(db, caller, "summary_exported", subject)
    return downloads.named(f"summary-{subject.code}.pdf", summaries.as_pdf(db, [subject]))


@router.get("/exports/summaries.pdf", **downloads.route_options("pdf"))
def export_summaries(db: RequestDb, caller: Staff, cohort: Line = "") -> Response:
    """A page for each subject who is not an expert, up to 500."""
    audit.record(db, caller, "exported_summaries", caller)
    return downloads.named("summaries.pdf", summaries.as_pdf(db, summaries.residents(db, cohort)))


@router.get("/exports/research.csv", **downloads.route_options("csv"))
def export_research_csv(db: RequestDb, caller: Staff, scope: ChosenScope) -> Response:
    """One figure a row, under pseudonyms, of the subjects who consent to research."""
    audit.record(db, caller, "exported_research", caller)
    return downloads.named("research.csv", as_csv(research.sheet(research.load(db, scope))))


@router.get("/exports/research.xlsx", **downloads.route_options("xlsx"))
def export_research_xlsx(db: RequestDb, caller: Staff, scope: ChosenScope) -> Response:
    """The same rows, with the data dictionary and the methods paragraph."""
    audit.record(db, caller, "exported_research", caller)
    words = Sheet("Methods", ["methods"], [[methods.describe(db, scope).paragraph]])
    return downloads.named(
        "research.xlsx",
        as_xlsx(research.sheet(research.load(db, scope)), dictionary.sheet(), words),
    )


@router.get("/exports/dictionary.csv", dependencies=staff_only, **downloads.route_options("csv"))
def export_dictionary() -> Response:
    return downloads.named("dictionary.csv", as_csv(dictionary.sheet()))


@router.get("/exports/methods")
def read_methods(db: RequestDb, scope: ChosenScope) -> ResearchMethods:
    return methods.describe(db, scope)
