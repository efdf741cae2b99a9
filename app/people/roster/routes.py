from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import ByteSize

from app.core.schemas import Line
from app.core.spreadsheets import as_csv, as_xlsx
from app.core.uploads import multipart
from app.core.uploads.service import ReceivedFile
from app.core.web import downloads
from app.core.web.transaction import RequestDb
from app.people.callers import Staff, staff_only
from app.people.roster import service
from app.people.roster.schemas import RosterPreview

router = APIRouter(tags=["roster"], dependencies=staff_only)
_LIMIT = ByteSize(5 * 10**6)
SentRoster = Annotated[ReceivedFile, Depends(multipart.sent_file(_LIMIT))]


@router.post("/roster/preview", **multipart.route_options(_LIMIT))
def preview_roster(db: RequestDb, sent: SentRoster) -> RosterPreview:
    """What importing this CSV or xlsx file, of up to 5,000 rows, would do. Nothing is saved."""
    return service.plan(db, sent).preview


@router.post("/roster/import", **multipart.route_options(_LIMIT))
def import_roster(
    db: RequestDb,
    caller: Staff,
    sent: SentRoster,
    fingerprint: Annotated[str, Query(description="From the preview of the same file")],
    correct_past_sessions: Annotated[
        bool, Query(description="Where a level changes, as when editing a subject")
    ] = False,
) -> RosterPreview:
    """Imports every row or none. The reply says what was done."""
    return service.import_(
        db, sent, fingerprint=fingerprint, correct_past_sessions=correct_past_sessions, by=caller
    )


@router.get("/roster.csv", **downloads.route_options("csv"))
def export_roster_csv(db: RequestDb, caller: Staff, cohort: Line = "") -> Response:
    return downloads.named("roster.csv", as_csv(service.export(db, cohort=cohort, by=caller)))


@router.get("/roster.xlsx", **downloads.route_options("xlsx"))
def export_roster_xlsx(db: RequestDb, caller: Staff, cohort: Line = "") -> Response:
    return downloads.named("roster.xlsx", as_xlsx(service.export(db, cohort=cohort, by=caller)))
