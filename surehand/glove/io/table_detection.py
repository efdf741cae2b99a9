"""Finding the block of readings in a glove file, among its titles, comments and noise."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import mode

import numpy as np

from surehand.errors import InputError
from surehand.glove.io.cells import infer_formats, looks_numeric
from surehand.glove.io.header import is_numbering, merge_header
from surehand.glove.io.packed_cells import packed_cells, unpack, values_in
from surehand.glove.io.table import Table, TableBuilder
from surehand.tables import Row, read_sheets

MAX_COLUMNS = 1000
_HEAD_ROWS = 1000
_CHUNK_ROWS = 2048
_SAMPLE_ROWS = 60
_SPACED_NUMBERS = re.compile(r"-?\d+(,\d+)?(\s+-?\d+(,\d+)?)+")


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
    if packed := packed_cells(sample[0]):
        head = [(number, unpack(cells, packed)) for number, cells in head]
        rest = ((number, unpack(cells, packed)) for number, cells in rest)
        sample = _typical_rows(head, name)
    body = TableBuilder(infer_formats(list(zip(*sample, strict=True)), name=name), sample)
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
        if (count := sum(looks_numeric(cell) or values_in(cell) is not None for cell in cells))
    ]
    if not counted:
        raise InputError(f"{name} holds no table of numbers. Export it as CSV or xlsx.")
    width = mode(len(cells) for cells, count in counted for _ in range(count))
    usual = np.median([count for cells, count in counted if len(cells) == width])
    return [cells for cells, count in counted if len(cells) == width and 2 * count > usual]


def _find_start(head: list[Row], body: TableBuilder) -> tuple[int, list[str] | None]:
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
