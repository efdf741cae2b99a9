"""The cells of a spreadsheet, read in a process with limits on its memory and time.

The reader builds each sheet whole, so a file of 5 kB with one far-off cell would take gigabytes.
"""

import io
import json
import sys
from collections.abc import Iterator

from surehand.confinement import confine, run_confined
from surehand.errors import InputError


def read_workbook(
    data: bytes, *, name: str, unpacked_size: int
) -> list[Iterator[tuple[int, list[str]]]]:
    """For each visible sheet, its rows that are not empty, with their numbers."""
    reader = run_confined(__name__, data, str(unpacked_size))
    if reader.returncode:
        raise InputError(
            f"{name} is not a spreadsheet that can be opened, or has a stray cell far outside "
            "its table. Copy the table to a new file, and save that as xlsx or CSV."
        )
    sheets = reader.stdout.split(b"\f")[:-1]
    return [(tuple(json.loads(line)) for line in sheet.splitlines()) for sheet in sheets]


def _print_sheets(data: bytes) -> None:
    """A line of JSON for each row, and a form feed after each sheet."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            for number, row in enumerate(sheet.to_python(skip_empty_area=False), start=1):
                if row.count("") < len(row):
                    print(json.dumps([number, list(map(_as_text, row))]))
            print(end="\f")


def _as_text(cell: object) -> str:
    # A spreadsheet keeps the id 17 as 17.0.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


if __name__ == "__main__":
    confine(int(sys.argv[1]))
    _print_sheets(sys.stdin.buffer.read())
