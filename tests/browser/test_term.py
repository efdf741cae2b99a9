"""A whole term through the pages. The API is only read, to check what the pages did."""

import csv
import io
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.actions import choose_from_menu, click, download, go_to, sign_in_as
from tests.support.lab import PASSWORD

TASK = "Simple interrupted suture"
ADA, BEN = "Ada Quill (R-01)", "Ben Okoro (R-02)"
ROSTER = """ID,Name,Email,Cohort,Level,Consent research
R-01,Ada Quill,ada@example.org,Year 1,novice,yes
R-02,Ben Okoro,ben@example.org,Year 1,{level},no
"""
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def clips(short_video, tmp_path):
    """The first two have each other's names, and the third has the name that a camera gave it."""
    names = ["R-02 2026-03-02.mp4", "ada_quill 2026-03-02.mp4", "IMG_0412.mp4", "phone.mp4"]
    paths = [tmp_path / name for name in names]
    for path in paths:
        shutil.copy(short_video, path)
    return paths


def test_a_director_runs_a_term(new_lab, page, new_page, clips, tmp_path, check_usability):
    lab = new_lab()
    api = lab.admin
    page.goto(lab.url)
    sign_in_as(page, api.account["email"])

    import_roster(page, tmp_path / "roster.csv", check_usability)
    invitation = invite_everyone(page)["ada@example.org"]
    add_ready_made_task(page)
    adas, bens = upload_in_bulk(page, clips[:3], check_usability)
    move(page, lab.url + adas, to=ADA)
    move(page, lab.url + bens, to=BEN)
    sessions = api.read("/sessions")["items"]
    owners = {api.report(each)["videos"][0]["name"]: each["subject"]["code"] for each in sessions}
    assert owners == {clips[0].name: "R-01", clips[1].name: "R-02", clips[2].name: "R-01"}

    rate_blind(page, attempts=3, check_usability=check_usability)
    assert [[r["blind"] for r in api.report(each)["ratings"]] for each in sessions] == [[True]] * 3
    practice_link = set_pass_mark(page, check_usability)

    phone = new_page(**PHONE)
    practise_by_phone(phone, invitation, practice_link, clips[3], check_usability)
    sign_off(page, check_usability)
    assert download(page, "Summary as PDF").startswith(b"%PDF")
    phone.goto(lab.url + adas)
    read_rated_report(phone, check_usability)

    go_to(page, "Exports")
    expect(page.get_by_text("1 person is left out")).to_be_visible()
    exported = download(page, "Data as CSV").decode("utf-8-sig")
    assert len(list(csv.DictReader(io.StringIO(exported)))) >= 2
    assert not re.search(r"Quill|Okoro|R-0[12]\b", exported)

    erase(page, ADA, code="R-01")
    assert [each["code"] for each in api.read("/subjects")["items"]] == ["R-02"]
    assert api.read("/sessions")["total"] == 1
    phone.reload()
    expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()


def import_roster(page, path, check_usability):
    go_to(page, "Subjects")
    page.get_by_role("link", name="Import roster").click()
    path.write_text(ROSTER.format(level="wizard"))
    page.get_by_label("Roster file").set_input_files(path)
    expect(page.get_by_role("row", name="Row 3")).to_contain_text("Mistake")
    expect(page.get_by_role("button", name="Import")).to_be_disabled()
    check_usability()
    path.write_text(ROSTER.format(level="novice"))
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Roster file").locator("..").click()
    chooser.value.set_files(path)
    click(page, "Import 2 people")
    expect(page.get_by_role("link", name=BEN)).to_be_visible()


def invite_everyone(page):
    for button in ("Select all 2", "Invite them", "Make the links"):
        click(page, button)
    lines = page.get_by_label("Links to pass on").input_value().splitlines()
    click(page.get_by_role("dialog"), "Close")
    return dict(line.split("\t")[1:] for line in lines)


def add_ready_made_task(page):
    go_to(page, "Tasks")
    click(page, "Add task")
    page.get_by_role("radio", name=TASK).check()
    click(page, "Save task")
    expect(page.get_by_role("dialog")).to_be_hidden()


def upload_in_bulk(page, clips, check_usability):
    go_to(page, "Upload")
    page.get_by_role("link", name="Many files", exact=True).click()
    expect(page.get_by_role("heading", name="Upload many files")).to_be_visible()
    page.get_by_role("combobox", name="Task").select_option(label=TASK)
    page.get_by_label("Practice or test").select_option("test")
    page.get_by_label("Glove files and videos").set_input_files(clips)
    first, second, unnamed = (page.get_by_role("group", name=clip.name) for clip in clips)
    expect(first).to_contain_text(BEN)
    expect(second).to_contain_text(ADA)
    unnamed.scroll_into_view_if_needed()
    expect(unnamed.get_by_role("img", name="Watch")).to_be_visible()
    check_usability()
    unnamed.get_by_placeholder("Search by name or ID").fill("Ada")
    page.get_by_role("option", name=ADA).click()

    page.route("**/from-upload", lambda route: route.abort(), times=1)
    click(page, "Upload 3 files as 3 sessions")
    click(page, "Retry 1 file as 1 session")
    expect(page.get_by_role("status")).to_have_text("3 of 3 files uploaded3 analysed")
    return [row.get_by_role("link").get_attribute("href") for row in (first, second)]


def move(page, report_url, to):
    page.goto(report_url)
    choose_from_menu(page, "Manage session", "Move to another")
    page.get_by_placeholder("Search by name or ID").fill(to[:3])
    page.get_by_role("option", name=to).click()
    click(page, "Move session")
    expect(page.get_by_role("heading", level=1)).to_contain_text(to)
    expect(page.get_by_role("region", name="History")).to_contain_text("or task by Admin")


def rate_blind(page, attempts, check_usability):
    go_to(page, "Rating queue")
    main = page.get_by_role("main")
    expect(main).to_contain_text("5 left to score")
    expect(main.locator(":focus")).to_have_count(1)
    check_usability()
    asked = []
    page.on("request", lambda sent: sent.method == "GET" and asked.append(sent.url))
    for _ in range(attempts):
        expect(main).to_contain_text("5 left to score")
        page.locator("video").evaluate("video => { video.pause(); video.currentTime = 1 }")
        expect(main).to_contain_text("0:01.00 /")
        page.keyboard.type("mFollow the needle's curve\n")
        expect(main).to_contain_text("0:01.0 Follow the needle's curve")
        page.keyboard.type("45434qw")
        expect(main).not_to_contain_text(re.compile(r"R-0|Quill|Okoro|Novice|\.mp4"))
        expect(main).to_contain_text("Total 20 of 25")
        assert not [url for url in asked if re.search("/sessions|/subjects|/tracks", url)]
        page.keyboard.press("Enter")
        expect(main).to_contain_text(re.compile(r"This was\w+ \w+ \(R-0\d\)"))
        page.keyboard.press("Enter")
        expect(main).not_to_contain_text("This was")
        asked.clear()
    expect(main).to_contain_text("Nothing is waiting for you")


def set_pass_mark(page, check_usability):
    go_to(page, "Tasks")
    page.get_by_role("link", name=f"Open {TASK}").click()
    click(page, "Set a pass mark")
    expect(page.get_by_role("dialog")).to_contain_text("needs 3 novices and 3 experts")
    page.get_by_role("radio", name="By hand").check()
    page.get_by_label("Lowest figure that passes").fill("18")
    click(page, "Save pass mark")
    expect(page.get_by_role("region", name="Pass mark")).to_contain_text("total of 18 or more")
    expect(page.get_by_role("dialog")).to_be_hidden()
    check_usability()
    return page.get_by_role("textbox", name="Practice link").input_value()


def practise_by_phone(phone, invitation, practice_link, clip, check_usability):
    phone.goto(invitation)
    phone.get_by_label("New password").fill(PASSWORD)
    click(phone, "Save and sign in")
    expect(phone.get_by_role("heading", name="My sessions")).to_be_visible()
    phone.context.clear_cookies()

    phone.goto(practice_link)
    sign_in_as(phone, "ada@example.org")
    expect(phone.get_by_role("heading", name="Place the camera")).to_be_visible()
    check_usability(phone)
    with phone.expect_file_chooser() as chooser:
        click(phone, "Choose a video")
    chooser.value.set_files(clip)
    expect(phone.get_by_role("region", name="Where you stand")).to_contain_text("for a rater")
    expect(phone.get_by_role("region", name="Video:")).to_contain_text("Hands found by")


def sign_off(page, check_usability):
    go_to(page, "Dashboard")
    expect(page.get_by_role("row", name=ADA)).to_contain_text("Ready1 practice · 2 of 2 tests")
    expect(page.get_by_role("row", name=BEN)).not_to_contain_text("Ready")
    check_usability()
    page.get_by_role("link", name=ADA).click()
    click(page, "Sign off")
    click(page.get_by_role("dialog"), "Sign off")
    expect(page.get_by_role("region", name=TASK)).to_contain_text("Signed off by Admin")
    expect(page.get_by_role("dialog")).to_be_hidden()
    check_usability()


def read_rated_report(phone, check_usability):
    expect(phone.get_by_role("region", name="Where you stand")).to_contain_text("mark of 18")
    expect(phone.get_by_role("img", name="Learning curve")).to_contain_text("Pass mark 18")
    expect(phone.get_by_role("region", name="What was not measured")).to_contain_text("knot")
    check_usability(phone)
    click(phone, "Watch from 0:01.0")
    assert phone.locator("video").evaluate("video => video.currentTime") >= 1


def erase(page, subject, code):
    go_to(page, "Subjects")
    page.get_by_role("link", name=subject).click()
    choose_from_menu(page, "Manage subject", "Erase")
    expect(page.get_by_role("button", name="Erase for good")).to_be_disabled()
    page.get_by_label(f"Type {code} to confirm").fill(code)
    click(page, "Erase for good")
    expect(page.get_by_text("The subject has been erased.")).to_be_visible()
    expect(page.get_by_role("link", name=subject)).to_have_count(0)
