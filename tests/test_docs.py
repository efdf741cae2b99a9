"""The manual's links lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "frontend" / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
MARKDOWN = MarkdownIt().enable("table")


def addresses(page: Path) -> list[str]:
    """Of its links and pictures."""
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    spans = [span for token in tokens for span in token.children or ()]
    return [str(span.attrs[key]) for span in spans for key in ("href", "src") if key in span.attrs]


def anchors(page: Path) -> set[str]:
    """As GitHub makes them of its headings."""
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    titles = [tokens[at + 1] for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.content.lower()).replace(" ", "-") for title in titles}


def resolves(address: str, page: Path) -> bool:
    parts = urlsplit(address)
    if parts.scheme:
        return True
    target = page.parent / unquote(parts.path) if parts.path else page
    return target.exists() and (not parts.fragment or parts.fragment in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    assert [address for address in addresses(page) if not resolves(address, page)] == []
