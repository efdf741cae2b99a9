"""Real Chromium against a real server. A script error or a CSP violation fails the test."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from app.web.application import PAGES
from tests.lab import PASSWORD, Lab

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
# A wait ends as soon as the page is right, so patience costs a quiet machine nothing.
PATIENCE_MS = 90_000
REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) =>
  reportError(new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`)));
"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not on PATH")
    assert (PAGES / "index.html").exists(), "Run `npm run build` in frontend/ first."
    with sync_playwright() as playwright:
        # Software WebGL draws the 3D hand on a machine with no GPU.
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def page(chromium):
    errors = []
    with chromium.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("weberror", lambda event: errors.append(event.error))
        yield context.new_page()
    assert not errors


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One lab that browser tests share. Pages do not depend on the database, so it is SQLite."""
    running = Lab(tmp_path_factory.mktemp("site"))
    yield running
    running.stop()


@pytest.fixture
def sign_in(page, site):
    """Open a page of `site` as a client's account, by way of the sign-in form."""

    def open_as(client, path="/"):
        page.goto(site.url + path)
        page.get_by_label("Email").fill(client.account["email"])
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        expect(page.get_by_role("link", name="My account")).to_be_visible()

    return open_as


@pytest.fixture
def check_usability(page):
    """Assert that the page has no serious axe finding, and fits a phone without scrolling."""
    if not AXE.exists():
        pytest.skip("Run `npm ci` in frontend/ to get axe-core")

    def serious_findings():
        return [
            (finding["id"], [node["html"] for node in finding["nodes"]])
            for finding in page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
            if finding["impact"] in {"serious", "critical"}
        ]

    def check():
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        page.evaluate(AXE.read_text())
        desktop = page.viewport_size
        assert serious_findings() == [], page.url
        page.set_viewport_size({"width": 390, "height": 844})
        assert serious_findings() == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, page.url
        page.set_viewport_size(desktop)

    return check
