import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.actions import go_to, menu_link

PACKAGE = Path(__file__).parents[2] / "frontend/package.json"


def test_one_entry_holds_detectors_datasets_and_pre_training(page, site, sign_in, check_usability):
    sign_in(site.educator)
    tabs = page.get_by_role("navigation", name="Detectors and their training")
    current = page.locator("[aria-current=page]")
    go_to(page, "Detectors")
    for name in ("Datasets", "Pre-training", "Detectors"):
        tabs.get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(current).to_have_text(["Detectors", name])
    check_usability()

    camera = site.educator.read("/cameras")["items"][0]["id"]
    for path in (f"/cameras/{camera}", f"/cameras/{camera}/review", "/refinements/gone"):
        page.goto(site.url + path)
        expect(current).to_have_text(["Detectors", "Detectors"])


def test_the_menu_links_to_the_licences_of_what_the_pages_bundle(page, site, sign_in):
    sign_in(site.educator)
    with page.expect_popup() as opened:
        menu_link(page, "Open-source licences").click()
    expect(opened.value.locator("body")).to_contain_text("Permission is hereby granted")
    notices = opened.value.locator("body").inner_text()

    inlined_by_d3 = "internmap"
    for name in [*json.loads(PACKAGE.read_text())["dependencies"], inlined_by_d3]:
        assert f"## {name} - " in notices
    for inside_swagger in ("SmartBear Software", "DOMPurify", "normalize.css", "js-yaml"):
        assert inside_swagger in notices
