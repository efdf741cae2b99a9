"""Pages that need videos, ratings, a model or a refinement are checked where those are made."""

from playwright.sync_api import expect

from tests.browser.actions import click, go_to

PAGES = [
    *("Dashboard", "Sessions", "Upload", "Subjects", "Tasks", "Exports"),
    *("Skill models", "Glove devices", "Accounts", "Bin"),
]


def test_the_main_pages_pass_axe_and_fit_a_phone(page, site, sign_in, check_usability):
    subject = site.admin.add_subject(name="Ünbrøken" * 12, cohort="Residents")
    task = site.admin.add_task(name="A task with a long name " * 5)
    site.admin.add_session(subject, task)
    site.admin.ok("DELETE", f"/sessions/{site.admin.add_session(subject, task)['id']}")
    for path in ("/", "/forgot-password"):
        page.goto(site.url + path)
        check_usability()

    sign_in(site.admin, "/my-account")
    check_usability()
    for name in PAGES:
        go_to(page, name)
        expect(page.get_by_role("heading", level=1)).to_contain_text(name)
        check_usability()
    for path in (f"/subjects/{subject['id']}", f"/tasks/{task['id']}", f"/tasks/{task['id']}/edit"):
        page.goto(site.url + path)
        check_usability()


def test_the_api_docs_work_offline_and_act_as_the_signed_in_person(
    page, site, sign_in, check_usability
):
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    sign_in(site.educator, "/api-docs")
    subjects = page.locator("[data-tag=subjects]")
    expect(subjects).to_be_visible()
    check_usability()

    subjects.click()
    page.get_by_text("Create Subject").click()
    click(page, "Try it out")
    page.locator("textarea").fill('{"code": "from-the-docs"}')
    click(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text("201")
    assert site.educator.read("/subjects", search="from-the-docs")["total"] == 1
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
