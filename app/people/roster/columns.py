"""How people head a roster's columns, and what they write in them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from app.core.spreadsheets import unguard
from surehand.errors import InputError

_PEOPLE = ("subject", "student", "resident", "trainee", "participant", "learner", "employee")


def _consent(*purposes: str) -> list[str]:
    forms = ("consent {}", "consent to {}", "consent for {}", "consents to {}", "{} consent")
    return [form.format(purpose) for form, purpose in product(forms, purposes)]


def _personal(*words: str) -> list[str]:
    return [f"{whose} {word}" for whose, word in product(_PEOPLE, words)]


_SPELLINGS = {
    "code": [
        *("id", "code", "identifier", "id number", "institutional id", "staff id", "user id"),
        *_personal("id", "code", "number", "no"),
    ],
    "name": ["name", "full name", "display name", *_personal("name")],
    "first_name": ["first name", "first names", "first", "given name", "given names", "forename"],
    "last_name": ["last name", "last", "family name", "surname"],
    "email": ["email", "email address", "mail", *_personal("email")],
    "cohort": ["cohort", "class", "group", "intake"],
    "handedness": ["handedness", "hand", "dominant hand", "hand dominance"],
    "level": ["level", "skill level", "experience", "experience level", "expertise"],
    "consent_training": _consent("training", "model training"),
    "consent_research": _consent("research"),
    "consent_example": _consent("example", "examples"),
}
_YES_OR_NO = {
    True: ("yes", "y", "true", "t", "x", "1", "1.0", "✓", "✔", "given", "granted"),
    False: ("no", "n", "false", "f", "0", "0.0", "declined", "refused", "withdrawn"),
}
_CHOICES: dict[str, Mapping[Any, Sequence[str]]] = {
    "handedness": {
        "right": ("right", "r", "rh", "right handed", "right-handed"),
        "left": ("left", "l", "lh", "left handed", "left-handed"),
    },
    "level": {
        "novice": ("novice", "beginner"),
        "intermediate": ("intermediate",),
        "expert": ("expert",),
    },
    **{field: _YES_OR_NO for field in _SPELLINGS if field.startswith("consent")},
}
_NO_VALUE = re.compile(r"[-\u2013\u2014?]+|#?N/A|n/a|NA|NULL|null|NaN|nan|None|\\N")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|NAME\?|DIV/0!|NUM!|#+)")
_REFORMATTED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", re.IGNORECASE)


def _letters(header: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"\([^()]*/[^()]*\)", "", header.casefold()))


_FIELDS = {_letters(each): field for field, spellings in _SPELLINGS.items() for each in spellings}


def field_of(header: str) -> str | None:
    """Case, punctuation and a hint such as "(yes/no)" make no difference."""
    return _FIELDS.get(_letters(header))


def tidy(text: str) -> str:
    """Without the differences that nobody can see."""
    visible = re.sub("[\ufeff\u200b\u200e\u200f]", "", text)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def value_of(field: str, cell: str, *, header: str) -> str | bool | None:
    """None if the cell says nothing."""
    text = unguard(tidy(cell))
    # Na and Null are names too, and registries write surnames in capitals.
    if not text or (_NO_VALUE.fullmatch(text) and not (field.endswith("_name") and text.isalpha())):
        return None
    if re.search(r"[\x00-\x1f\x7f-\x9f\ufffd]", text):
        raise InputError(f"{header} has a damaged letter. Save the file as xlsx or as CSV UTF-8.")
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise InputError(f"{header} holds the spreadsheet error {text}. Type the value in.")
    if field == "code" and _REFORMATTED_NUMBER.fullmatch(text):
        raise InputError(
            f"A spreadsheet has turned the id into the number {text}. "
            "Format the column as text, and enter the id again."
        )
    if field not in _CHOICES:
        return text
    choices: Mapping[str | bool, Sequence[str]] = _CHOICES[field]
    for value, spellings in choices.items():
        if unicodedata.normalize("NFKC", text).casefold().removesuffix(".") in spellings:
            return value
    allowed = " or ".join(spellings[0] for spellings in choices.values())
    raise InputError(f'{header} is "{text[:40]}". Write {allowed}, or leave it blank.')


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)
