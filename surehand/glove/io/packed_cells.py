"""Cells that hold several values, and so stand for several columns."""

import re

from surehand.glove.io.cells import looks_numeric

_MONITOR_STAMP = re.compile(r"(\d\d:\d\d:\d\d\.\d+) -> (.*)")


def values_in(cell: str) -> list[str] | None:
    """The values in a cell that holds several: a list, or a serial monitor's stamp and a value."""
    cell = cell.strip()
    if stamped := _MONITOR_STAMP.fullmatch(cell):
        return list(stamped.groups())
    pieces = re.split(r"[,;\s]+", cell[1:-1].strip())
    is_list = cell[:1] + cell[-1:] in ("[]", "()") and len(pieces) > 1
    return pieces if is_list and looks_numeric(pieces[0]) else None


def packed_cells(cells: list[str]) -> dict[int, int]:
    return {index: len(pieces) for index, cell in enumerate(cells) if (pieces := values_in(cell))}


def unpack(cells: list[str], packed: dict[int, int]) -> list[str]:
    """A header's name is repeated for each value that its column holds."""
    return [
        piece
        for index, cell in enumerate(cells)
        for piece in ((values_in(cell) or [cell] * packed[index]) if index in packed else [cell])
    ]
