"""Comparing a roster with the subjects, and bringing them into line with it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError
from sqlalchemy import select, update

from app.core.audit import service as audit
from app.core.database import Db
from app.core.errors import ConflictError
from app.core.spreadsheets import Sheet
from app.core.uploads.service import ReceivedFile
from app.people.models import Account, Subject
from app.people.roster import reading
from app.people.roster.columns import as_text, tidy
from app.people.roster.reading import Entry
from app.people.roster.schemas import RosterChange, RosterPreview, RosterRow
from app.people.subjects import service as subjects
from app.people.subjects.schemas import SubjectInput
from surehand.errors import InputError

_FIELDS = list(SubjectInput.model_fields)
_ERRORS_QUOTED = 5


@dataclass
class Plan:
    preview: RosterPreview
    steps: list[tuple[Subject | None, SubjectInput]]


def plan(db: Db, file: ReceivedFile) -> Plan:
    roster = reading.read(file.path, name=file.name)
    everyone = db.scalars(select(Subject).order_by(Subject.id)).all()
    by_code = {_key(subject.code): subject for subject in everyone}
    _flag_doubtful_ids(roster.entries, everyone)
    rows, steps = [], []
    for entry in roster.entries:
        subject = by_code.get(_key(entry.code))
        row, form = _compare(entry, subject)
        rows.append(row)
        if form:
            steps.append((subject, form))
    state = "".join(f"{subject.id} {subject.revision}" for subject in everyone)
    counts = Counter(row.outcome for row in rows)
    preview = RosterPreview(
        fingerprint=hashlib.sha256(file.path.read_bytes() + state.encode()).hexdigest(),
        columns=roster.columns,
        ignored_columns=roster.ignored_columns,
        new=counts["new"],
        changed=counts["changed"],
        unchanged=counts["unchanged"],
        errors=counts["error"],
        rows=rows,
    )
    return Plan(preview, steps)


def import_(
    db: Db, file: ReceivedFile, *, fingerprint: str, correct_past_sessions: bool, by: Account
) -> RosterPreview:
    # Locks every subject, so that no edit slips in between the fingerprint's check and the commit.
    db.execute(update(Subject).values(revision=Subject.revision))
    planned = plan(db, file)
    if bad := [f"Row {row.row}: {row.error}" for row in planned.preview.rows if row.error]:
        more = [f"The preview lists all {len(bad)}."] if len(bad) > _ERRORS_QUOTED else []
        raise InputError(" ".join(["Nothing was imported.", *bad[:_ERRORS_QUOTED], *more]))
    if fingerprint != planned.preview.fingerprint:
        raise ConflictError(
            "The subjects or the file have changed since the preview, so nothing was imported. "
            "Preview it again."
        )
    for subject, form in planned.steps:
        if subject:
            subjects.change(db, subject, form, correct_past_sessions=correct_past_sessions, by=by)
        else:
            subjects.create(db, form, by=by)
    audit.record(db, by, "imported_roster", by)
    return planned.preview


def export(db: Db, *, cohort: str, by: Account) -> Sheet:
    query = select(*(getattr(Subject, name) for name in _FIELDS)).order_by(Subject.code)
    rows = db.execute(query.where(Subject.cohort == cohort) if cohort else query)
    audit.record(db, by, "exported_roster", by)
    header = ["id" if name == "code" else name for name in _FIELDS]
    return Sheet("Roster", header, [list(map(as_text, row)) for row in rows])


def _key(code: str) -> str:
    return tidy(code).casefold()


def _flag_doubtful_ids(entries: Sequence[Entry], everyone: Sequence[Subject]) -> None:
    known = {subject.code for subject in everyone}
    unlisted = defaultdict(list)
    for code in sorted(known.difference(entry.code for entry in entries)):
        if code.isdecimal():
            unlisted[code.lstrip("0")].append(code)
    first_rows: dict[str, int] = {}
    for entry in (entry for entry in entries if entry.code):
        first_row = first_rows.setdefault(_key(entry.code), entry.row)
        if first_row != entry.row:
            entry.errors.append(f"The id {entry.code} is also in row {first_row}.")
        # Spreadsheets drop zeros and never add them, so a known id with more of them is certain.
        for twin in unlisted[entry.code.lstrip("0")]:
            if entry.code not in known or len(twin) > len(entry.code):
                entry.errors.append(
                    f"The id {entry.code} is ambiguous: there is a subject {twin}, and "
                    "spreadsheets drop leading zeros. Format the column as text and write "
                    f"{twin}, or list both if they are two people."
                )


def _compare(entry: Entry, subject: Subject | None) -> tuple[RosterRow, SubjectInput | None]:
    """The row as the preview shows it, and what to save if there is anything."""
    before = {name: getattr(subject, name) for name in _FIELDS} if subject else {}
    given = {
        name: value
        for name, value in entry.values.items()
        if not subject or (name != "code" and as_text(value) != tidy(as_text(before[name])))
    }
    if subject and entry.half_a_name and reading.holds(subject.name, str(given.get("name", ""))):
        given.pop("name", None)
    errors, form, changes = entry.errors, None, []
    if not errors:
        try:
            form = SubjectInput.model_validate(before | given)
        except ValidationError as refusal:
            errors = list(dict.fromkeys(_in_words(e["loc"][0], e["msg"]) for e in refusal.errors()))
    if form:
        pairs = ((name, as_text(before.get(name)), as_text(getattr(form, name))) for name in given)
        changes = [
            RosterChange(field=n, before=old, after=new) for n, old, new in pairs if old != new
        ]
    row = RosterRow(
        row=entry.row,
        code=entry.code[:255],
        name=str(entry.values.get("name", before.get("name", "")))[:255],
        outcome="error"
        if errors
        else "new"
        if not subject
        else "changed"
        if changes
        else "unchanged",
        changes=changes,
        error=" ".join(errors) or None,
    )
    return row, form if changes else None


def _in_words(field: object, message: str) -> str:
    if field == "email":
        return "The email is not one address, such as name@example.org."
    return f"{'id' if field == 'code' else field}: {message}."
