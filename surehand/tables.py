"""Tables in delimited text and spreadsheets, as rows of text."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from surehand.errors import InputError
from surehand.workbooks import read_workbook

Row = tuple[int, list[str]]
"""A row's number as an editor or spreadsheet shows it, and its cells."""
Sampler = Callable[[Sequence[str]], Sequence[str]]
"""Picks, from a text file's lines, a few that belong to the table."""

MAX_BYTES = 256 * 2**20
_SEPARATORS = [",", ";", "\t", "|"]
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]
_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_text_table(
    path: Path, *, name: str, required: Sequence[str]
) -> list[tuple[int, dict[str, str]]]:
    """Read the rows under the first header that has the `required` columns.

    Each row comes with its number, and its trimmed cells by lower-cased header.
    """
    wanted = [column.lower() for column in required]

    def from_header(lines: Sequence[str]) -> Sequence[str]:
        headers = [line for line in lines if all(column in line.lower() for column in wanted)]
        # A title may mention the columns too, but in a sentence, so with more spaces.
        return [min(headers, key=lambda line: len(line.split()))] if headers else lines[:1]

    for rows in read_sheets(path, name=name, sample=from_header):
        for _, cells in rows:
            header = [cell.strip().lower() for cell in cells]
            if set(wanted) <= set(header):
                if twice := [column for column in wanted if header.count(column) > 1]:
                    raise InputError(f"{name} has two columns named {twice[0]}. Remove one.")
                return list(_records(rows, header, name))
    raise InputError(f"{name} needs a header row with the columns {', '.join(wanted)}.")


def _records(
    rows: Iterator[Row], header: list[str], name: str
) -> Iterator[tuple[int, dict[str, str]]]:
    for number, row in rows:
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise InputError(
                f"Row {number} of {name} has more cells than the header. "
                "Put quotes around any cell that holds the separator."
            )
        cells += [""] * (len(header) - len(cells))
        if [cell.lower() for cell in cells[: len(header)]] != header:
            yield number, {key: cell for key, cell in zip(header, cells, strict=False) if key}


def read_sheets(path: Path, *, name: str, sample: Sampler) -> list[Iterator[Row]]:
    """The rows that are not empty, for each visible sheet. A text file is one sheet."""
    _check_size(path.stat().st_size, name)
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", _XLS_SIGNATURE)):
        sheets = _spreadsheet_rows(data, name)
    else:
        sheets = [_text_rows(data, name, sample)]
    return [(row for row in rows if any(map(str.strip, row[1]))) for rows in sheets]


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name} holds more than {MAX_BYTES // 2**20} MB. Split it into parts.")


def _text_rows(data: bytes, name: str, sample: Sampler) -> Iterator[Row]:
    import chardet
    from clevercsv import Detector

    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    lines = io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8", errors="replace").readlines()
    typical = "".join(line[:4000].strip(" \n") + "\n" for line in sample(lines))
    typical = typical.replace("\0", "")  # which the detector cannot parse
    dialect = Detector().detect(typical, delimiters=_SEPARATORS) if typical.strip() else None
    # Spaces also occur inside cells, so they separate only where nothing else does.
    separator = (dialect and dialect.delimiter) or (" " if " " in typical else "\t")
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(
            f"{name} is not a table at line {reader.line_num}. Save it as CSV or xlsx."
        ) from error


def _spreadsheet_rows(data: bytes, name: str) -> list[Iterator[Row]]:
    size = len(data)
    # An xls file is no zip, and a damaged zip is refused by the reader, within its limits.
    with suppress(BadZipFile, NotImplementedError, ValueError):
        size = sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
    _check_size(size, name)
    return read_workbook(data, name=name, unpacked_size=size)
