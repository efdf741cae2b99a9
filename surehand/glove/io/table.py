"""A glove file's readings as numbers, with a count of the rows that were not readings."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from surehand.errors import InputError
from surehand.glove.io.cells import CellFormat, is_missing, looks_numeric
from surehand.glove.io.header import COMMENT, as_header, column_names
from surehand.glove.recording import Samples
from surehand.tables import Row

_MAX_SKIPPED_SHARE = 0.2
_LARGEST = 1e30
"""Beyond this, a value is infinity or a device's mark for a missing one."""
_SUMMARY = re.compile(r"\s*(total|sum|mean|average)\b", re.IGNORECASE)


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
    sensors: tuple[str | None, ...] = ()
    """Where the rows took turns: each column's sensor, with which its name begins."""

    def own_name(self, column: int) -> str:
        """The column's name in the file."""
        sensor = self.sensors[column] if self.sensors else None
        return self.names[column].removeprefix(f"{sensor} " if sensor else "")


class TableBuilder:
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
        holes = np.isnan(values[:, self._numeric])
        values[np.abs(values) > _LARGEST] = np.nan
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
