"""What the text in one column of a glove file stands for, as numbers."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

import numpy as np

from surehand.errors import InputError
from surehand.glove.recording import Samples

_NUMBER = re.compile(
    r"""(?P<prefix>(?:b')?[\[({<*$]*(?:"?(?P<label>[^\W\d][\w /()\[\]-]*)"?[:=]\s*[\[{]?)*)
        (?P<number>[-+]?(?:\d{1,3}(?:[.,]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d*)?|[.,]\d+)
            (?:[eE][-+]?\d+)?)
        (?P<suffix>\s*(?P<unit>°/s|°C?|%|deg(?:/s)?|rad(?:/s)?|dps|m/s\^?2|[mun]?s|[cm]?m|m?[gV])?
            (?:[\])}>;\#']|\\[rn])*)""",
    re.VERBOSE,
)
"""A reading, with whatever a firmware or a script prints round it."""
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_SPACED = re.compile(r"[-+(]?\d{1,3}([ ']\d{3})+([.,]\d+)?\)?")
_BOOKKEEPERS_MINUS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_SWAP_MARKS = str.maketrans(",.", ".,")
_CLOCK = re.compile(
    r"(?<![\d:])(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d+))?(?:\s*([ap])m)?", re.IGNORECASE
)
_MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "none", "null"})


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def looks_numeric(cell: str) -> bool:
    return _NUMBER.fullmatch(_plainly(cell)) is not None


def _plainly(cell: str) -> str:
    """Undo a spreadsheet's ways of showing signs and digit groups."""
    cell = unicodedata.normalize("NFKC", cell).replace("\u2212", "-").strip()
    if _SPACED.fullmatch(cell):
        cell = re.sub("[ ']", "", cell)
    negative = _BOOKKEEPERS_MINUS.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


@dataclass(frozen=True)
class CellFormat:
    """How a column is written. Clocks become seconds, and text a code for each distinct value."""

    kind: Literal["number", "clock", "text"]
    decimal_comma: bool = False
    prefix: str = ""
    suffix: str = ""
    label: str | None = None
    """A name that every cell carries, as in `ax:0.25`."""
    unit: str | None = None
    whole: bool = False
    """Written without decimals."""
    codes: dict[str, int] = field(default_factory=dict)

    @property
    def plain(self) -> bool:
        return self.kind == "number" and not (self.decimal_comma or self.prefix or self.suffix)

    def read(self, cells: Sequence[str]) -> Samples:
        """NaN where a cell is empty or cannot be read."""
        if self.plain:
            with suppress(ValueError):
                return np.array(cells, dtype=np.float64)
        return np.array([self.read_cell(cell) for cell in cells], dtype=np.float64)

    def read_cell(self, cell: str) -> float:
        cell = cell.strip()
        if is_missing(cell):
            return math.nan
        if self.kind == "text":
            return self.codes.setdefault(cell, len(self.codes) + 1)
        try:
            return _seconds(cell) if self.kind == "clock" else self._number(cell)
        except ValueError:
            return math.nan

    def _number(self, cell: str) -> float:
        text = _plainly(cell).removeprefix(self.prefix).removesuffix(self.suffix)
        if self.decimal_comma:
            text = text.translate(_SWAP_MARKS)
        if "," in text and _GROUPED.fullmatch(text):
            text = text.replace(",", "")
        return float(text)


def _seconds(cell: str) -> float:
    """A date that is not ISO 8601 may be day or month first, so only its time of day is used."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(cell)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    clock = _CLOCK.search(cell)
    if not clock:
        raise ValueError(cell)
    hour, minute, second, fraction, half = clock.groups("")
    hours = int(hour or 0) % 12 + 12 * (half.lower() == "p") if half else int(hour or 0)
    return hours * 3600 + int(minute) * 60 + float(f"{second}.{fraction}")


def infer_formats(columns: Sequence[Sequence[str]], *, name: str) -> list[CellFormat]:
    """Each column's format, from a sample of its cells."""
    filled = [[_plainly(cell) for cell in cells if not is_missing(cell)] for cells in columns]
    numbers = [[match for cell in cells if (match := _NUMBER.fullmatch(cell))] for cells in filled]
    commas = _has_decimal_comma([[m["number"] for m in found] for found in numbers], name)
    return [_format(*column) for column in zip(filled, numbers, commas, strict=True)]


def _format(cells: list[str], numbers: list[re.Match[str]], decimal_comma: bool) -> CellFormat:
    if 2 * len(numbers) < len(cells):
        clocks = sum(bool(_CLOCK.search(cell)) for cell in cells)
        return CellFormat("clock" if 2 * clocks > len(cells) else "text")
    if not numbers:
        return CellFormat("number", decimal_comma)
    forms = Counter(match.group("prefix", "suffix", "label", "unit") for match in numbers)
    prefix, suffix, label, unit = forms.most_common(1)[0][0]
    whole = all(match["number"].lstrip("-+").isdigit() for match in numbers)
    return CellFormat("number", decimal_comma, prefix, suffix, label, unit, whole)


def _has_decimal_comma(columns: list[list[str]], name: str) -> list[bool]:
    """By the numbers that can be read in only one way: each column's own, or else the file's."""
    votes = [0] * len(columns)
    ambiguous = []
    for index, numbers in enumerate(columns):
        # Decimals are written alike down a column; 1.500 among whole numbers is suspect.
        among_whole = any(number.lstrip("-+").isdigit() and int(number) for number in numbers)
        for number in numbers:
            marks = re.sub("[^.,]", "", number)
            if len(marks) == 1 and _GROUPED.fullmatch(number.replace(".", ",")):
                ambiguous += [number] if marks == "," or among_whole else []
            elif marks:
                is_decimal = marks.count(marks[-1]) == 1
                votes[index] += 1 if (marks[-1] == ",") == is_decimal else -1
    if ambiguous and not sum(votes):
        raise InputError(
            f"In {name}, {ambiguous[0]} could be a decimal or a thousand. "
            "Save the file with decimal points and no thousands separators."
        )
    # A stray cell or two must not set a column against the file.
    return [(own if abs(own) > 2 else sum(votes)) > 0 for own in votes]
