from playwright.sync_api import expect

from tests.browser.actions import click, go_to


def test_an_edit_that_meets_a_colleagues_keeps_both(page, site, sign_in):
    path = f"/tasks/{site.educator.add_task()['id']}"
    sign_in(site.educator, f"{path}/edit")
    page.get_by_label("Checklist").fill("Cuts the tails\n\nCounts the needles")
    site.admin.edit(path, description="Place three stitches.")
    click(page, "Save task")
    expect(page.get_by_role("alert")).to_contain_text("nothing was saved")
    assert site.admin.read(path)["rubric"]["version"] == 1

    click(page, "Save task")
    expect(page.get_by_role("region", name="Rubric")).to_contain_text("Version 2")
    task = site.admin.read(path)
    assert task["description"] == "Place three stitches."
    assert task["rubric"]["content"]["checklist"] == ["Cuts the tails", "Counts the needles"]


def test_a_new_level_offers_to_correct_past_sessions(page, site, sign_in):
    subject = site.educator.add_subject(code="LEVEL-1", level="novice")
    path = f"/sessions/{site.educator.add_session(subject)['id']}"
    sign_in(site.educator, "/subjects")
    page.get_by_label("Search subjects").fill("LEVEL-1")
    click(page, "Edit: LEVEL-1")
    page.get_by_label("Present level").select_option("expert")
    page.get_by_label("Correct their past sessions too").check()
    click(page, "Save subject")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert site.educator.read(path)["level"] == "expert"


def test_a_deleted_file_is_restored_from_the_bin(page, site, sign_in, glove_file):
    api = site.educator
    session = api.add_session()
    api.upload(session, "recordings", glove_file, name="binned.csv")
    sign_in(api, f"/sessions/{session['id']}")
    click(page, "Delete: binned.csv")
    click(page, "Delete file")
    expect(page.get_by_text("This session has no files yet.")).to_be_visible()

    go_to(page, "Bin")
    click(page, "Restore: binned.csv")
    expect(page.get_by_text("binned.csv")).to_have_count(0)
    assert [each["name"] for each in api.report(session)["recordings"]] == ["binned.csv"]


def test_files_of_one_person_and_date_share_a_session_unless_separated(
    page, site, sign_in, glove_file
):
    api = site.educator
    subject, task = api.add_subject(code="BULK-7"), api.add_task()
    content = {"mimeType": "text/csv", "buffer": glove_file.read_bytes()}
    names = ["BULK-7 a.csv", "BULK-7 b.csv", "BULK-7 c.csv", "unnamed.csv"]
    sign_in(api, "/upload/many")
    page.get_by_role("combobox", name="Task").select_option(task["id"])
    page.get_by_label("Glove files and videos").set_input_files(
        [content | {"name": n} for n in names]
    )
    page.get_by_role("group", name=names[2]).get_by_label("A separate attempt").check()
    click(page, "Upload 3 files as 2 sessions")
    expect(page.get_by_role("status")).to_contain_text("1 without a subject · 3 analysed")

    sessions = api.read("/sessions", subject_id=subject["id"])["items"]
    assert sorted(each["recordings"] for each in sessions) == [1, 2]
    go_to(page, "Sessions")
    expect(page.get_by_role("dialog")).to_contain_text("have not been uploaded")
    click(page, "Leave anyway")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sessions")
