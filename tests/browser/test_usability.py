"""Pages that need a trained model or a refinement are checked in test_main_job.py."""

from playwright.sync_api import expect

PAGES = ["Sessions", "Upload", "Subjects", "Tasks", "Skill models", "Detectors", "Accounts"]


def test_the_main_pages_pass_axe_and_fit_a_phone(page, site, sign_in, check_usability):
    subject = site.admin.add_subject(name="Ünbrøken" * 12, cohort="Residents")
    site.admin.add_session(subject, site.admin.add_task(name="A task with a long name " * 5))
    page.goto(site.url)
    check_usability()

    sign_in(site.admin, "/my-account")
    check_usability()
    for name in PAGES:
        page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(name)
        check_usability()
