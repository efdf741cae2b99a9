"""The column names and the sampling rate that a glove file states above its readings."""

import re
from collections import Counter
from collections.abc import Sequence

from surehand.glove.column_names import unit_of
from surehand.glove.io.cells import CellFormat, looks_numeric

COMMENT = re.compile(r"\s*(?:#+|//+|%(?=\s))\s*")
_LONGEST_NAME = 500
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TYPED_NAME = re.compile(r'%\w+\((.+)\)"?')
_RATE = re.compile(
    r"(?:(?:sampl[a-z]*|output|update|frame|data)[ _]?(?:rate|freq[a-z]*)"
    r"|^\W*(?:rate|fs|frequency))"
    r"(?:[^a-z\d]|hz)*(\d+(?:[.,]\d+)?)(?![.,]?\d|\s*(?:[mu]?s\b|bps|baud))\s*(khz)?",
    re.IGNORECASE,
)


def stated_rate_hz(notes: Sequence[str]) -> float | None:
    """The rate in lines such as `// Sample rate: 50.0Hz`, unless they disagree."""
    rates = {
        float(found[1].replace(",", ".")) * (1000 if found[2] else 1)
        for note in notes
        for found in _RATE.finditer(note)
    }
    return rates.pop() if len(rates) == 1 else None


def as_header(cells: Sequence[str], width: int, *, sparse: bool) -> list[str] | None:
    """The row as names for `width` columns, if it can be. A `sparse` row names groups of them."""
    names = [" ".join(cell.translate(_FULL_WIDTH).split()) for cell in cells]
    if comment := COMMENT.match(names[0]):
        first = names[0][comment.end() :].rpartition(": ")[2].strip('"')
        names = names[1:] if not first and len(names) > width else [first or "#", *names[1:]]
    names = [typed[1] if (typed := _TYPED_NAME.fullmatch(n)) else n for n in names]
    if any(len(name) > _LONGEST_NAME for name in names):
        return None
    given = [name for name in names if name]
    numbers = [name for name in given if looks_numeric(name)]
    if len(names) < width or any(names[width:]) or len(given) < (1 if sparse else width / 2):
        return None
    if 2 * len(numbers) >= len(given) and not is_numbering(numbers):
        return None
    return names[:width]


def is_numbering(cells: Sequence[str]) -> bool:
    """Whether the cells count 0, 1, 2..., as the header of a data frame without names does."""
    numbers = [cell.strip() for cell in cells if looks_numeric(cell)]
    counts = ([str(n) for n in range(start, start + len(numbers))] for start in (0, 1))
    return len(numbers) >= 3 and numbers in counts


def merge_header(rows: Sequence[list[str]]) -> list[str]:
    """One name a column from stacked rows, such as groups over names over units."""
    units = next((row for row in rows[1:] if _holds_units(row)), None)
    rows = [row for row in rows if row is not units]
    best = max(reversed(range(len(rows))), key=lambda index: len(set(rows[index]) - {""}))
    names = rows[best]
    if best and len(set(names)) < len(names):
        groups = list(rows[best - 1])
        for index in range(1, len(groups)):
            groups[index] = groups[index] or groups[index - 1]
        names = [f"{group} {name}".strip() for group, name in zip(groups, names, strict=True)]
    if units:
        bare = [unit[1:-1] if unit.startswith(("[", "(")) else unit for unit in units]
        names = [f"{n} ({unit})" if unit else n for n, unit in zip(names, bare, strict=True)]
    return names


def _holds_units(row: list[str]) -> bool:
    given = [cell for cell in row if cell]
    return 2 * sum(bool(unit_of(cell)) or cell[0] in "[(" for cell in given) >= len(given)


def column_names(header: Sequence[str] | None, formats: Sequence[CellFormat]) -> list[str]:
    """Distinct names: from the header, from labels in the rows, or else by position."""
    names = list(header) if header else _labels(formats)
    names = [name or f"column_{number}" for number, name in enumerate(names, start=1)]
    names = [
        f"{name} ({form.unit})" if form.unit and form.unit not in name.split("(")[1:] else name
        for name, form in zip(names, formats, strict=True)
    ]
    while twice := {name for name, count in Counter(names).items() if count > 1}:
        seen: Counter[str] = Counter()
        for index, name in enumerate(names):
            if name in twice:
                seen[name] += 1
                names[index] = f"{name}_{seen[name]}"
    return names


def _labels(formats: Sequence[CellFormat]) -> list[str]:
    """Names from rows such as `ax:1`, `ax: 1` split at the space, or `"flex":[1,2]`."""
    labels, carried = [], ""
    for form in formats:
        labels.append(form.label or carried)
        if form.kind == "text":
            text = max(form.codes, key=form.codes.__getitem__, default="")
            carried = text[:-1] if text.endswith((":", "=")) else ""
        elif form.prefix.endswith("["):
            carried = labels[-1]
        elif "]" in form.suffix or not any(
            f.suffix.startswith("]") for f in formats[len(labels) :]
        ):
            carried = ""
    return labels
