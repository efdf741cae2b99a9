"""The figures of a run, and what is wrong with any of them."""

import sys
import traceback
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

# Work that is exactly linear comes out on either side of the ratio of the sizes.
_NOISE = 1.2


@dataclass
class Row:
    size: str = ""
    figures: dict[int, float] = field(default_factory=dict)
    """By the multiple of the usual size."""
    unit: str = "s"
    limit: float = float("inf")
    failed: bool = False

    def ratio(self, times: int) -> float | None:
        usual, large = self.figures.get(1), self.figures.get(times)
        return large / usual if usual and large else None

    @property
    def over_limit(self) -> bool:
        return any(figure >= self.limit for figure in self.figures.values())


class Table:
    def __init__(self, times: int) -> None:
        self.times = times
        self.rows: dict[tuple[str, str], Row] = defaultdict(Row)
        """By feature and interface."""

    @property
    def passed(self) -> bool:
        return not any(row.failed or row.over_limit for row in self.rows.values())

    @contextmanager
    def surviving(self, feature: str, interface: str) -> Iterator[None]:
        try:
            yield
        except Exception:
            traceback.print_exc(file=sys.stderr)
            self.rows[feature, interface].failed = True

    def markdown(self) -> str:
        larger = f"{self.times} times that"
        lines = [["Feature", "Interface", "Usual size", "Usual", larger, "Ratio", "Remark"]]
        lines.append(["---"] * 3 + ["--:"] * 3 + ["---"])
        lines += [[*names, *self._cells(row)] for names, row in self.rows.items()]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def _cells(self, row: Row) -> list[str]:
        figures = [row.figures.get(times) for times in (1, self.times)]
        ratio, limit = row.ratio(self.times), f"{row.limit:g} {row.unit}"
        remarks = {
            "**Failed**": row.failed,
            "**Worse than linear**": ratio and ratio > _NOISE * self.times,
            f"**Over {limit}**" if row.over_limit else f"Under {limit}": (
                row.figures and row.limit < float("inf")
            ),
        }
        return [
            row.size,
            *("" if each is None else f"{_rounded(each)} {row.unit}" for each in figures),
            f"{ratio:.1f}" if ratio else "",
            ". ".join(remark for remark, applies in remarks.items() if applies),
        ]


def _rounded(figure: float) -> str:
    return f"{figure:.{sum(figure < bound for bound in (100, 10, 0.1))}f}"
