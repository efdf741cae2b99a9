"""Turning pages into a PDF with typst. People's text reaches it only as data, never as markup."""

import json
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anyascii import anyascii

if TYPE_CHECKING:
    from typst import Fonts

_TEMPLATE = Path(__file__).with_name("summary.typ")


def typeset(document: dict[str, Any]) -> bytes:
    import typst

    pages = [_printable(page) for page in document["pages"]]
    pdf = typst.compile(
        _TEMPLATE.read_bytes(),
        font_paths=_fonts(),
        sys_inputs={"document": json.dumps(document | {"pages": pages})},
    )
    assert isinstance(pdf, bytes)
    return pdf


def _printable(page: dict[str, Any]) -> dict[str, Any]:
    """Letters that no font has are spelt in Latin ones, and the page says so."""
    text = json.dumps(page, ensure_ascii=False)
    missing = {each for each in set(text) if not each.isascii() and not _has_glyph(each)}
    spellings = {ord(each): json.dumps(anyascii(each) or "?")[1:-1] for each in missing}
    return {**json.loads(text.translate(spellings)), "respelt": bool(missing)}


@cache
def _fonts() -> "Fonts":
    import typst

    return typst.Fonts()


@cache
def _has_glyph(character: str) -> bool:
    """An ordinary PDF shows an empty box for a missing glyph, where PDF/A refuses it."""
    import typst

    try:
        typst.compile(
            b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text",
            font_paths=_fonts(),
            sys_inputs={"text": character},
            pdf_standards=["a-2b"],
        )
    except typst.TypstError:
        return False
    return True
