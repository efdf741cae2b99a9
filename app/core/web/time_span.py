from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Query

from surehand.errors import InputError


@dataclass
class _TimeSpan:
    start_s: Annotated[float, Query(ge=0, allow_inf_nan=False)] = 0
    end_s: Annotated[float | None, Query(gt=0, allow_inf_nan=False)] = None

    def within(self, duration_s: float, *, longest_s: float = float("inf")) -> tuple[float, float]:
        """Start and end. With no end given, it reaches as far as it may."""
        end_s = self.end_s or min(duration_s, self.start_s + longest_s)
        if not self.start_s < end_s <= self.start_s + longest_s:
            limit = f", and at most {longest_s:g} s later" if end_s > self.start_s else ""
            raise InputError(f"end_s must come after start_s{limit}.")
        return self.start_s, end_s


TimeSpan = Annotated[_TimeSpan, Depends()]
