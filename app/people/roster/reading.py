"""What a roster file says, row by row, before it is compared with anyone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from pathlib import Path

from app.core.errors import TooLargeError
from app.people.roster.columns import field_of, tidy, value_of
from surehand.errors import InputError
from surehand.tables import Row, read_sheets

MOST_ROWS = 5000
_HEADER_WITHIN = 50
_SEPARATOR = re.compile(r"[,;\t|]")
_REMARK = re.compile(
    r"(grand |sub)?total\b.*|sum|count|(#|//) .*|\(?\d+ rows?\b.*|\W+", re.IGNORECASE
)


@dataclass
class Entry:
    row: int
    values: dict[str, str | bool] = field(default_factory=dict)
    """By the fields of a subject. Blank cells are left out."""
    errors: list[str] = field(default_factory=list)
    half_a_name: bool = False
    """The row has a first name or a last name, and not both."""

    @property
    def code(self) -> str:
        return str(self.values.get("code", ""))


@dataclass
class Roster:
    columns: dict[str, str]
    ignored_columns: list[str]
    entries: list[Entry]


def read(path: Path, *, name: str) -> Roster:
    tables = list(filter(None, map(_table, read_sheets(path, name=name, sample=_header_line))))
    if not tables:
        raise InputError(f"{name} needs a header row with a column named id. Use CSV or xlsx.")
    if len(tables) > 1:
        raise InputError(f"{name} has a roster on {len(tables)} sheets. Put them all on one.")
    header, rows = tables[0]
    if len(rows) > MOST_ROWS:
        raise TooLargeError(f"{name} has more than {MOST_ROWS:,} rows. Split it into parts.")
    if not rows:
        raise InputError(f"{name} has no rows under its header.")
    fields = list(map(field_of, header))
    for each in set(filter(None, fields)):
        if len(same := [h for h, f in zip(header, fields, strict=True) if f == each]) > 1:
            raise InputError(
                f'The columns "{same[0]}" and "{same[1]}" of {name} mean the same. '
                "Remove or rename one."
            )
    filled = {place for _, cells in rows for place, cell in enumerate(cells) if cell.strip()}
    return Roster(
        columns={title: each for title, each in zip(header, fields, strict=True) if each},
        ignored_columns=[
            title or f"Column {place + 1}"
            for place, title in enumerate(header)
            if not fields[place] and (title or place in filled)
        ],
        entries=[_entry(row, header, fields) for row in rows],
    )


def _known_headers(cells: Sequence[str]) -> int:
    fields = set(filter(None, map(field_of, cells)))
    return len(fields) if "code" in fields else 0


def _header_line(lines: Sequence[str]) -> list[str]:
    """Without its spaces, which never separate a roster's cells."""
    top = [line[:4000].replace(" ", "") for line in lines[:_HEADER_WITHIN]]
    return [max(top, key=lambda line: _known_headers(_SEPARATOR.split(line)), default="")]


def _table(sheet: Iterator[Row]) -> tuple[list[str], list[Row]] | None:
    top = list(islice(sheet, _HEADER_WITHIN))
    first, cells = max(top, key=lambda row: _known_headers(row[1]), default=(0, []))
    if not _known_headers(cells):
        return None
    below = (row for row in chain(top, sheet) if row[0] > first and row[1] != cells)
    return list(map(tidy, cells)), list(islice(below, MOST_ROWS + 1))


def _entry(row: Row, header: list[str], fields: list[str | None]) -> Entry:
    number, cells = row
    entry = Entry(number)
    for title, each, cell in zip_longest(header, fields, cells[: len(header)], fillvalue=""):
        try:
            if each and (value := value_of(each, cell, header=title)) is not None:
                entry.values[each] = value
        except InputError as error:
            entry.errors.append(str(error))
    _join_name(entry)
    if problem := _misshapen(entry, cells, width=len(header)):
        entry.errors = [problem]
    elif not entry.code and not entry.errors:
        entry.errors.append("The id is missing.")
    return entry


def _misshapen(entry: Entry, cells: list[str], *, width: int) -> str | None:
    if any(map(str.strip, cells[width:])):
        return "It has more cells than the header. Put quotes around a cell with a separator."
    later_lines = (line for cell in cells for line in cell.splitlines()[1:])
    if any(len(_SEPARATOR.findall(line)) >= width - 1 for line in later_lines):
        return "A quote that is not closed has joined several rows. Close or remove it."
    alone = width > 1 and len(entry.values) == 1 and re.search(r"[\s,;|]", entry.code)
    if alone or _REMARK.fullmatch(entry.code):
        return "It looks like a note or a total, and not a person. Remove the row."
    return None


def _join_name(entry: Entry) -> None:
    """Beside a column of surnames, "Name" may hold the whole name or only the rest of it."""
    keys = ("first_name", "name", "last_name")
    first, name, last = (str(entry.values.pop(key, "")) for key in keys)
    entry.half_a_name = not name and not (first and last)
    parts = ("" if holds(name, first) else first, name, "" if holds(name, last) else last)
    if joined := " ".join(filter(None, parts)):
        entry.values["name"] = joined


def holds(name: str, part: str) -> bool:
    return set(re.findall(r"\w+", name.casefold())) >= set(re.findall(r"\w+", part.casefold()))
