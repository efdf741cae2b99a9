"""Real Chromium against a real server. A script error or a CSP violation fails the test."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from app.core.web.pages import PAGES
from tests.support.lab import PASSWORD, Lab

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
# A wait ends as soon as the page is right, so patience costs a quiet machine nothing.
PATIENCE_MS = 90_000
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`)));
"""
FIND_VIOLATIONS = "axe.run({resultTypes: ['violations']}).then((found) => found.violations)"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def chromium():
    # The first draws no window around the page, which takes most of a second for each test.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    assert (PAGES / "index.html").exists(), "Run `npm run build` in frontend/ first."
    with sync_playwright() as playwright:
        # Software WebGL draws the 3D hand on a machine with no GPU.
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def new_page(chromium):
    """Open a browser with cookies of its own: `new_page(**context_options)`."""
    errors = []
    with ExitStack() as contexts:

        def open_page(**options):
            context = chromium.new_context(reduced_motion="reduce", **options)
            contexts.enter_context(context)
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(REPORT_VIOLATIONS)
            context.on("weberror", lambda event: errors.append(event.error))
            return context.new_page()

        yield open_page
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """One lab that browser tests share, on SQLite. This file is no backbone: it has no teacher."""
    with Lab(tmp_path_factory.mktemp("site"), teacher_backbone=__file__) as running:
        yield running


@pytest.fixture
def sign_in(page, site):
    """Open a page of `site` as a client's account."""

    def open_as(client, path="/"):
        form = {"email": client.account["email"], "password": PASSWORD}
        headers = {"X-Requested-With": "test"}
        assert page.request.post(f"{site.url}/api/v1/auth/sign-in", data=form, headers=headers).ok
        page.goto(site.url + path)
        expect(page.get_by_role("link", name="My account")).to_be_visible()

    return open_as


@pytest.fixture
def check_usability(page):
    """Assert that a page has no serious axe finding, and fits a phone without scrolling."""
    if not AXE.exists():
        pytest.skip("Run `npm ci` in frontend/ to get axe-core")

    def serious_findings(page):
        return [
            (finding["id"], [node["html"] for node in finding["nodes"]])
            for finding in page.evaluate(FIND_VIOLATIONS)
            if finding["impact"] in {"serious", "critical"}
        ]

    def check(page=page):
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        if page.evaluate("!window.axe"):
            page.evaluate(AXE.read_text())
        desktop = page.viewport_size
        assert serious_findings(page) == [], page.url
        if desktop["width"] != 390:
            page.set_viewport_size({"width": 390, "height": 844})
            assert serious_findings(page) == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
        page.set_viewport_size(desktop)

    return check
