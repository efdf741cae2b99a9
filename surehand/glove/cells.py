"""What the text in one column of a glove file stands for, as numbers."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

import numpy as np

from surehand.errors import InputError
from surehand.glove.recording import Samples

_NUMBER = re.compile(
    r"""(?P<prefix>[\[({]*(?:"?(?P<label>[^\W\d][\w /()\[\]-]*)"?\s*[:=]\s*\[?)?)
        (?P<number>[-+\u2212]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?)
        (?P<suffix>\s*(?P<unit>°/s|°C?|%|deg(?:/s)?|rad(?:/s)?|dps|m/s\^?[2²]|[mun]?s|[cm]?m|m?[gV])?
        [\])};]*)""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"[-+\u2212]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_CLOCK = re.compile(
    r"(?<![\d:])(?:(\d{1,2}):)?(\d{1,2}):(\d{1,2})(?:[.,:](\d+))?(?:\s*([ap])m)?", re.IGNORECASE
)
_MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "nan", "none", "null"})


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in _MISSING


def looks_numeric(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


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
        text = cell.removeprefix(self.prefix).removesuffix(self.suffix)
        if not text.isascii():
            text = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
        if self.decimal_comma:
            text = text.translate({ord(","): ".", ord("."): ","})
        if "," in text and _GROUPED.fullmatch(text):
            text = text.replace(",", "")
        return float(text)


def _seconds(cell: str) -> float:
    """A date that is not ISO 8601 may be day or month first, so only its time of day is used."""
    clock = _CLOCK.search(cell)
    if not clock:
        raise ValueError(cell)
    with suppress(ValueError):
        moment = datetime.fromisoformat(cell)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    hour, minute, second, fraction, half = clock.groups("")
    hours = int(hour or 0) % 12 + 12 * (half.lower() == "p") if half else int(hour or 0)
    return hours * 3600 + int(minute) * 60 + float(f"{second}.{fraction}")


def infer_formats(columns: Sequence[Sequence[str]], *, name: str) -> list[CellFormat]:
    """Each column's format, from a sample of its cells."""
    filled = [[cell.strip() for cell in cells if not is_missing(cell)] for cells in columns]
    numbers = [[match for cell in cells if (match := _NUMBER.fullmatch(cell))] for cells in filled]
    decimal_comma = _has_decimal_comma([m["number"] for found in numbers for m in found], name)
    return [
        _format(cells, found, decimal_comma) for cells, found in zip(filled, numbers, strict=True)
    ]


def _format(cells: list[str], numbers: list[re.Match[str]], decimal_comma: bool) -> CellFormat:
    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(map(bool, map(test, cells))) > len(cells)

    if 2 * len(numbers) < len(cells) or mostly(
        lambda cell: cell.count(".") > 1 and "," not in cell
    ):
        return CellFormat("clock" if mostly(_CLOCK.search) else "text")
    if not numbers:
        return CellFormat("number", decimal_comma)
    # Brackets on both sides are an accountant's minus sign, so they are not to be dropped.
    forms = Counter(
        m.group("prefix", "suffix", "label", "unit")
        for m in numbers
        if (m["prefix"], m["suffix"]) != ("(", ")")
    )
    prefix, suffix, label, unit = max(forms, key=forms.__getitem__, default=("", "", None, None))
    whole = all(m["number"].lstrip("-+").isdigit() for m in numbers)
    return CellFormat("number", decimal_comma, prefix, suffix, label, unit, whole)


def _has_decimal_comma(numbers: list[str], name: str) -> bool:
    with_comma = [number for number in numbers if "," in number]
    points = sum("." in number and "," not in number for number in numbers)
    if not all(map(_GROUPED.fullmatch, with_comma)):
        return len(with_comma) > points
    if with_comma and not points and all(n.count(",") == 1 and "." not in n for n in with_comma):
        raise InputError(
            f"In {name}, {with_comma[0]} could be a decimal or a thousand. "
            "Save the file with decimal points and no thousands separators."
        )
    return False
