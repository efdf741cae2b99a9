from playwright.sync_api import expect

from tests.browser.actions import click, sign_in_as
from tests.support.lab import PASSWORD


def test_an_ended_sign_in_keeps_what_was_typed_in_a_dialog(page, site, sign_in):
    sign_in(site.educator, "/subjects")
    click(page, "Add subject")
    page.get_by_label("Subject ID").fill("typed-before-the-end")
    page.context.clear_cookies()
    click(page, "Save subject")

    again = page.get_by_role("dialog", name="Sign in again")
    expect(again.get_by_label("Password")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    again.get_by_label("Password").fill("not the password")
    click(again, "Sign in")
    expect(again.get_by_role("alert")).to_be_visible()
    again.get_by_label("Password").fill(PASSWORD)
    click(again, "Sign in")
    expect(again).to_be_hidden()

    click(page, "Save subject")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert site.educator.read("/subjects", search="typed-before-the-end")["total"] == 1


def test_another_account_gets_a_fresh_page_without_the_draft(page, site, sign_in):
    sign_in(site.educator, f"/sessions/{site.educator.add_session()['id']}")
    comment = page.get_by_label("Comment on the whole attempt")
    comment.fill("For my eyes only")
    page.context.clear_cookies()
    click(page, "Add")
    click(page, "Use another account")
    expect(page.get_by_role("heading", name="Sign in", exact=True)).to_be_visible()
    sign_in_as(page, site.admin.account["email"])
    expect(comment).to_have_value("")
