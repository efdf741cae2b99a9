"""The block of readings in a glove file, among its titles, comments and noise."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from surehand.errors import InputError
from surehand.glove.cells import CellFormat, infer_formats, is_missing, looks_numeric
from surehand.glove.header import COMMENT, as_header, column_names, is_numbering, merge_header
from surehand.glove.recording import Samples
from surehand.tables import Row, read_sheets

MAX_COLUMNS = 1000
_HEAD_ROWS = 1000
_CHUNK_ROWS = 2048
_SAMPLE_ROWS = 60
_MAX_SKIPPED_SHARE = 0.2
_LARGEST = 1e30
"""Beyond this, a value is infinity or a device's mark for a missing one."""
_SUMMARY = re.compile(r"\s*(total|sum|mean|average)\b", re.IGNORECASE)
_SPACED_NUMBERS = re.compile(r"-?\d+(,\d+)?(\s+-?\d+(,\d+)?)+")
_MONITOR_STAMP = re.compile(r"(\d\d:\d\d:\d\d\.\d+) -> (.*)")


@dataclass(frozen=True)
class Table:
    names: list[str]
    has_names: bool
    formats: list[CellFormat]
    values: Samples
    row_numbers: NDArray[np.intp]
    first_rows: list[list[str]]
    notes: list[str]
    """The lines above the readings, and the comments among them."""
    warnings: list[str]


def read_table(path: Path, *, name: str) -> Table:
    sheets = [
        (list(islice(rows, _HEAD_ROWS)), rows)
        for rows in read_sheets(path, name=name, sample=_body_lines)
    ]
    sizes = [sum(len(cells) for _, cells in head) for head, _ in sheets]
    if not any(sizes):
        raise InputError(f"{name} is empty. Choose the file that the glove saved.")
    chosen = sizes.index(max(sizes))
    table = _read_sheet(*sheets[chosen], name)
    if sum(map(bool, sizes)) > 1:
        table.warnings.append(f"Only sheet {chosen + 1} was read. Save each session as a file.")
    return table


def _body_lines(lines: Sequence[str]) -> Sequence[str]:
    """Lines well below any preamble, without the labels and decimal commas that mislead."""
    numeric = [line for line in lines[: 2 * _HEAD_ROWS] if re.search(r"\d", line)]
    picked = numeric[3 * len(numeric) // 4 :][:12]
    if all(_SPACED_NUMBERS.fullmatch(line.strip()) for line in picked):
        return [line.replace(",", ".") for line in picked]
    return [re.sub(r'[{}]|"\w+":\s*', "", line) for line in picked]


def _read_sheet(head: list[Row], rest: Iterator[Row], name: str) -> Table:
    opening = head[0][1][0].strip()
    if opening.startswith(("[", "{")) and (len(opening) == 1 or len(head) == 1):
        raise InputError(f"{name} is a JSON document. Export it as CSV, with one row a sample.")
    sample = _typical_rows(head, name)
    if packed := _packed_cells(sample[0]):
        head = [(number, _unpack(cells, packed)) for number, cells in head]
        rest = ((number, _unpack(cells, packed)) for number, cells in rest)
        sample = _typical_rows(head, name)
    body = _Body(infer_formats(list(zip(*sample, strict=True)), name=name), sample)
    start, header = _find_start(head, body)
    rows = chain(head[start:], rest)
    while chunk := list(islice(rows, _CHUNK_ROWS)):
        body.add(chunk)
    above = [cells for _, cells in head[:start]]
    table = body.finish(header, [" ".join(cells).strip() for cells in above], name)
    for words, number in body.word_rows.items():
        if header and words[0] == header[0] and set(words) - {"", *chain(*above)}:
            raise InputError(f"{name} has a second table from row {number}. Save each as a file.")
    if not table.has_names:
        _check_unnamed(table, sample, above[-1] if above else [], name)
    if len(table.names) == 1 and np.ptp(table.row_numbers) >= 1.02 * len(table.values):
        raise _one_value_a_line(name)
    return table


def _typical_rows(head: list[Row], name: str) -> list[list[str]]:
    """Rows that are surely readings: of the usual width, with the usual count of numbers."""
    spread = [cells for _, cells in head[:: -max(1, len(head) // _SAMPLE_ROWS)]]
    if max(map(len, spread)) > MAX_COLUMNS:
        raise InputError(
            f"{name} has more than {MAX_COLUMNS} columns. Save it with one row a sample."
        )
    counted = [
        (cells, count)
        for cells in spread
        if (count := sum(looks_numeric(cell) or _pieces(cell) is not None for cell in cells))
    ]
    if not counted:
        raise InputError(f"{name} holds no table of numbers. Export it as CSV or xlsx.")
    width = Counter(len(cells) for cells, count in counted for _ in range(count)).most_common()[0][
        0
    ]
    usual = np.median([count for cells, count in counted if len(cells) == width])
    return [cells for cells, count in counted if len(cells) == width and 2 * count > usual]


def _pieces(cell: str) -> list[str] | None:
    """The values in a cell that holds several: a list, or a serial monitor's stamp and a value."""
    cell = cell.strip()
    if stamped := _MONITOR_STAMP.fullmatch(cell):
        return list(stamped.groups())
    pieces = re.split(r"[,;\s]+", cell[1:-1].strip())
    is_list = cell[:1] + cell[-1:] in ("[]", "()") and len(pieces) > 1
    return pieces if is_list and looks_numeric(pieces[0]) else None


def _packed_cells(cells: list[str]) -> dict[int, int]:
    return {index: len(pieces) for index, cell in enumerate(cells) if (pieces := _pieces(cell))}


def _unpack(cells: list[str], packed: dict[int, int]) -> list[str]:
    """A header's name is repeated for each value that its column holds."""
    return [
        piece
        for index, cell in enumerate(cells)
        for piece in ((_pieces(cell) or [cell] * packed[index]) if index in packed else [cell])
    ]


class _Body:
    """Turns rows into numbers a chunk at a time, and keeps count of what it leaves out."""

    def __init__(self, formats: list[CellFormat], sample: list[list[str]]) -> None:
        self.formats = formats
        self.width = len(formats)
        self._numeric = [index for index, form in enumerate(formats) if form.kind != "text"]
        filled = [index for index in range(self.width) if any(cells[index] for cells in sample)]
        self._least_width = 1 + max(set(filled) & set(self._numeric), default=0)
        self._named_width = 1 + max(filled)
        self._blocks: list[Samples] = []
        self._row_numbers: list[int] = []
        self._first_rows: list[list[str]] = []
        self._comments: list[str] = []
        self._skipped: list[int] = []
        self._unreadable: list[tuple[int, str]] = []
        self.word_rows: dict[tuple[str, ...], int] = {}
        """Rows of the table's width that hold text, with where each first stands."""

    def is_reading(self, cells: list[str]) -> bool:
        fitted = self._fit(cells)
        if not fitted:
            return False
        given = [index for index in self._numeric if not is_missing(fitted[index])]
        read = sum(np.isfinite(self.formats[index].read_cell(fitted[index])) for index in given)
        return bool(2 * read > len(given))

    def as_header(self, cells: list[str], *, sparse: bool) -> list[str] | None:
        """Rows may end with a separator that the header lacks."""
        padding = [""] * (self.width - len(cells)) if len(cells) >= self._named_width else []
        if self.is_reading(cells):
            return None
        return as_header(cells + padding, self.width, sparse=sparse)

    def _fit(self, cells: list[str]) -> list[str] | None:
        """In a row with readings too few or too many, none can be matched to its column."""
        if len(cells) == self.width:
            return cells
        if len(cells) < self._least_width or any(map(looks_numeric, cells[self.width :])):
            return None
        return (cells + [""] * self.width)[: self.width]

    def add(self, chunk: list[Row]) -> None:
        rows = []
        for number, cells in chunk:
            if not cells[0][:1].isdigit() and self._is_remark(cells):
                self._comments.append(" ".join(cells).strip())
            elif fitted := self._fit(cells):
                rows.append((number, fitted))
            else:
                self._skipped.append(number)
        if not rows:
            return
        values = self._convert([cells for _, cells in rows])
        keep = np.ones(len(rows), dtype=bool)
        values[np.abs(values) > _LARGEST] = np.nan
        holes = np.isnan(values[:, self._numeric])
        for index in np.flatnonzero(holes.any(axis=1)):
            number, cells = rows[index]
            unread = [cells[self._numeric[column]] for column in np.flatnonzero(holes[index])]
            junk = [cell for cell in unread if not is_missing(cell)]
            keep[index] = len(self._numeric) - len(unread) > len(junk)
            if not keep[index]:
                self._skipped.append(number)
                self.word_rows.setdefault(tuple(cells), number)
            elif junk:
                self._unreadable.append((number, junk[0]))
        kept = [row for row, wanted in zip(rows, keep, strict=True) if wanted]
        self._blocks.append(values[keep])
        self._row_numbers += [number for number, _ in kept]
        self._first_rows += [cells for _, cells in kept[: 8 - len(self._first_rows)]]

    def _is_remark(self, cells: list[str]) -> bool:
        if COMMENT.match(cells[0]):
            return not re.match(r"#[A-Z/0]+[!?]?$", cells[0])  # a spreadsheet's #N/A is a cell
        return bool(_SUMMARY.match(cells[0]))

    def _convert(self, rows: list[list[str]]) -> Samples:
        if all(form.plain for form in self.formats):
            with suppress(ValueError):
                return np.array(rows, dtype=np.float64)
        columns = zip(self.formats, zip(*rows, strict=True), strict=True)
        return np.column_stack([form.read(cells) for form, cells in columns])

    def finish(self, header: list[str] | None, notes: list[str], name: str) -> Table:
        count = len(self._row_numbers)
        if len(self._skipped) > max(5, _MAX_SKIPPED_SHARE * count):
            raise InputError(
                f"{name} is not one table: {len(self._skipped)} rows, from row "
                f"{min(self._skipped)}, do not have its {self.width} columns. "
                "Export it with one row a sample and the same columns in every row."
            )
        relabelled = [entry for entry in self._unreadable if looks_numeric(entry[1])]
        if len(relabelled) > _MAX_SKIPPED_SHARE * count:
            raise InputError(
                f"The rows of {name} take turns between sensors, as {relabelled[0][1]!r} in row "
                f"{relabelled[0][0]} shows. Export it with one row a sample."
            )
        if count < 2:
            raise InputError(f"{name} holds fewer than two rows of readings. Record it again.")
        warnings = []
        if self._skipped:
            warnings.append(
                f"Left out {len(self._skipped)} row(s) that were not whole readings, "
                f"the first at row {min(self._skipped)}."
            )
        if self._unreadable:
            number, cell = self._unreadable[0]
            warnings.append(
                f"{len(self._unreadable)} row(s) have a cell that is not a number and counts as "
                f"missing, such as {cell[:30]!r} in row {number}."
            )
        values = np.concatenate(self._blocks)
        used = [
            index
            for index in range(self.width)
            if (header and header[index]) or not np.isnan(values[:, index]).all()
        ]
        formats = [self.formats[index] for index in used]
        names = column_names(header and [header[index] for index in used], formats)
        return Table(
            names=names,
            has_names=not all(name.startswith("column_") for name in names),
            formats=formats,
            values=values[:, used],
            row_numbers=np.array(self._row_numbers),
            first_rows=[[cells[index].strip() for index in used] for cells in self._first_rows],
            notes=notes + self._comments,
            warnings=warnings,
        )


def _find_start(head: list[Row], body: _Body) -> tuple[int, list[str] | None]:
    """The index of the first row under the header, or of the first reading if there is none."""
    rows = [cells for _, cells in head]
    run = next(
        (i for i in range(len(rows)) if all(map(body.is_reading, rows[i : i + 3]))), len(rows)
    )
    if run + 1 < len(rows) and is_numbering(rows[run]) and not is_numbering(rows[run + 1]):
        return run + 1, [cell.strip() for cell in rows[run]]
    stack: list[list[str]] = []
    clean = (i for i in range(run) if all(map(looks_numeric, rows[i])))
    start = next((i for i in clean if body.is_reading(rows[i])), run)
    for index in reversed(range(run)):
        if names := body.as_header(rows[index], sparse=bool(stack)):
            start = start if stack else index + 1
            stack.insert(0, names)
        elif stack:
            break
    return start, merge_header(stack) if stack else None


def _check_unnamed(table: Table, sample: list[list[str]], above: list[str], name: str) -> None:
    """Without a header to confirm the count of columns, some tables are not what they seem."""
    rows, width = table.values.shape
    words = [cell for cell in above if cell.strip()]
    like_header = len(words) >= max(2, width / 2 - 1) and not any(map(looks_numeric, words))
    if all(form.whole for form in table.formats):
        fractions = [[cells[index] for cells in sample] for index in range(1, width, 2)]
        padded = all(any(re.match(r"0\d", cell) for cell in cells) for cells in fractions)
        if width == 2:
            raise _one_value_a_line(name)
        if (like_header and len(words) < width - 1) or (width % 2 == 0 and padded):
            raise InputError(
                f"{name} seems to use commas both between values and as the decimal mark. "
                "Export it with decimal points, or with semicolons between values."
            )
    if width > max(100, 2 * rows):
        raise InputError(
            f"{name} has {rows} rows of {width} values. Save it with one row a sample."
        )
    if like_header:
        table.warnings.append(
            f"The row above the readings has {len(words)} names for {width} columns, "
            "so the columns are numbered instead."
        )


def _one_value_a_line(name: str) -> InputError:
    return InputError(
        f"{name} seems to hold one value a line, perhaps with decimal commas. "
        "Export it with a header, one row a sample and one column a sensor."
    )
