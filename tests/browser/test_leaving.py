"""Unsaved work is lost only after a question, and nothing else is asked about."""

from playwright.sync_api import expect

from tests.browser.actions import click, go_to


def question(page):
    return page.get_by_role("dialog").filter(has_text="You will lose")


def answer(page, button, about):
    expect(question(page)).to_contain_text(about)
    click(question(page), button)
    expect(question(page)).to_have_count(0)


def heading(page):
    return page.get_by_role("heading", level=1)


def test_an_edited_task_holds_links_back_and_reload_until_it_is_saved(page, site, sign_in):
    task = site.educator.add_task()
    sign_in(site.educator, f"/tasks/{task['id']}")
    edit, name = page.get_by_role("link", name="Edit"), page.get_by_label("Name")
    edit.click()
    name.fill("A slip")
    name.fill(task["name"])
    page.go_back()
    expect(heading(page)).to_have_text(task["name"])

    edit.click()
    name.fill("A slip")
    go_to(page, "Sessions")
    answer(page, "Stay", "the task")
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    expect(name).to_have_value("A slip")
    page.evaluate("history.back()")
    answer(page, "Leave anyway", "the task")
    expect(heading(page)).to_have_text(task["name"])

    edit.click()
    name.fill(f" {task['name']} again ")
    click(page, "Save task")
    expect(heading(page)).to_have_text(f"{task['name']} again")


def test_a_report_guards_repetitions_a_comment_and_a_rating(
    page, site, sign_in, glove_file, check_usability
):
    session = site.educator.add_session()
    for name in ("first.csv", "second.csv"):
        site.educator.upload(session, "recordings", glove_file, name=name)
    site.educator.report(session)
    sign_in(site.educator, f"/sessions/{session['id']}")
    click(page, "Correct repetitions")
    click(page, "Exclude")
    page.get_by_label("Recording to replay").select_option(label="second.csv")
    answer(page, "Stay", "the repetitions")
    page.get_by_label("Comment on the whole attempt").fill("Mind the")
    go_to(page, "Tasks")
    expect(question(page)).to_contain_text("your comment")
    check_usability()
    answer(page, "Stay", "the repetitions")

    click(page, "Rate this session")
    three = page.get_by_role("dialog").get_by_role("button", name="3", exact=True).first
    three.click()
    page.keyboard.press("Escape")
    expect(question(page)).to_contain_text("You will lose your rating.")
    expect(question(page).locator(":focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(question(page)).to_have_count(0)
    expect(three).to_have_attribute("aria-pressed", "true")
    click(page.get_by_role("dialog"), "Close")
    answer(page, "Discard", "your rating")
    expect(page.get_by_role("button", name="Rate this session")).to_be_focused()

    click(page, "Save repetitions")
    expect(page.get_by_text("Corrected by an educator")).to_be_visible()
    expect(page.get_by_role("button", name="Correct repetitions")).to_be_visible()
    page.get_by_label("Comment on the whole attempt").press("Enter")
    expect(page.get_by_label("Comment on the whole attempt")).to_be_empty()
    go_to(page, "Tasks")
    expect(heading(page)).to_have_text("Tasks")


def test_a_dialog_asks_only_once_something_was_entered(page, site, sign_in):
    sign_in(site.educator, "/upload")
    click(page, "New subject")
    page.get_by_label("Subject ID").click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    click(page, "New subject")
    page.get_by_label("Subject ID").fill("LEAVING-1")
    page.mouse.click(5, 300)
    answer(page, "Stay", "what you entered")
    click(page, "Save subject")
    expect(page.get_by_role("dialog")).to_have_count(0)
    go_to(page, "Subjects")
    expect(heading(page)).to_have_text("Subjects")
