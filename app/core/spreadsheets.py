"""Tables as CSV and xlsx, in which no text can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.core.errors import TooLargeError

Cell = str | float | None
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_MOST_XLSX_ROWS = 2**20 - 1


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def guard(text: str) -> str:
    """A leading apostrophe makes a spreadsheet take a cell as text."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def as_csv(sheet: Sheet) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(sheet.header)
    writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in sheet.rows)
    # Without the byte order mark, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(*sheets: Sheet) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True}) as book:
        # Cells formatted as text keep their leading zeros when someone edits them.
        bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        number = book.add_format({"num_format": "General"})
        for sheet in sheets:
            page = book.add_worksheet(sheet.title)
            page.freeze_panes(1, 0)
            page.set_column(0, len(sheet.header) - 1, 18, as_text)
            page.write_row(0, 0, sheet.header, bold)
            for y, row in enumerate(sheet.rows, start=1):
                if y > _MOST_XLSX_ROWS:
                    raise TooLargeError("This has more rows than xlsx can hold. Export it as CSV.")
                for x, cell in enumerate(row):
                    if isinstance(cell, int | float):
                        page.write_number(y, x, cell, number)
                    elif cell:
                        # A string cell never runs. Only what `unguard` would shorten is guarded.
                        page.write_string(y, x, guard(cell) if cell[0] == "'" else cell)
    return file.getvalue()
