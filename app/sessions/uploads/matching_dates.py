"""Dates in file names."""

import re
from contextlib import suppress
from datetime import date

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_MONTH_NUMBERS = {name[:n]: i for i, name in enumerate(_MONTHS, 1) for n in (3, 4, len(name))}
_Y, _N, _WORD = r"(20\d\d)", r"(\d\d?)", f"({'|'.join(_MONTH_NUMBERS)})"
_TIME = r"(?:(?:[-_ T]| at )(?:\d{6}(?:\d{3})?|\d\d?[-_.:h]\d\d(?:[-_.:]\d\d)?))?"
# Each form, with the orders in which it may hold the year, month and day.
_FORMS = [
    (re.compile(rf"(?<![^\W_]){form}{_TIME}(?!\d)", re.IGNORECASE), orders)
    for form, orders in (
        (rf"{_Y}[-_./ ]{_N}[-_./ ]{_N}", ["ymd"]),
        (rf"{_Y}(\d\d)(\d\d)", ["ymd"]),
        (rf"{_N}(?:st|nd|rd|th)?[-_. ]?{_WORD}[-_., ]*{_Y}", ["dmy"]),
        (rf"{_WORD}[-_. ]?{_N}(?:st|nd|rd|th)?[-_., ]+{_Y}", ["mdy"]),
        (rf"{_N}[-_./ ]{_N}[-_./ ]{_Y}", ["dmy", "mdy"]),
        (r"(\d\d?)[-.](\d\d?)[-.](\d\d)", ["dmy", "mdy", "ymd"]),
    )
]


def take_date(name: str, *, ids: set[str]) -> tuple[date | None, str]:
    """The date if it can be read in only one way, and the name without its dates and times.

    A number among `ids` is left alone, since many student numbers look like dates.
    """
    days: set[date] = set()
    for form, orders in _FORMS:
        for found in form.finditer(name):
            readings = {day for order in orders if (day := _date(found, order))}
            if readings and found[0] not in ids:
                days |= readings
                name = name[: found.start()] + "/" * len(found[0]) + name[found.end() :]
    day = days.pop() if len(days) == 1 else None
    return day if day and day <= date.today() else None, name  # noqa: DTZ011 (the lab's calendar)


def _date(found: re.Match[str], order: str) -> date | None:
    numbers = (_MONTH_NUMBERS.get(part.lower()) or int(part) for part in found.groups())
    with suppress(ValueError):
        parts = dict(zip(order, numbers, strict=True))
        return date(2000 + parts["y"] % 100, parts["m"], parts["d"])
    return None
