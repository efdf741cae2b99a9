import re

from playwright.sync_api import expect

from tests.browser.actions import TRAINING_MS, click
from tests.support.lab import PASSWORD, Client


def test_an_educator_goes_from_an_empty_lab_to_a_score_and_a_refined_detector(
    new_lab, page, simulated_files, footage, check_usability
):
    lab = new_lab()
    (_, glove_file), *cohort = simulated_files

    set_up(page, lab.setup_link)
    check_usability()
    report_url = upload_first_session(page, glove_file, footage)
    expect(page.get_by_text("This task has no skill model yet.")).to_be_visible()
    read_measurements(page)

    seed_without_consent(Client(lab.url, create_token(page)), cohort)
    train_model(page, people=len(cohort))
    check_usability()
    page.get_by_role("link", name="Skill model 1").click()
    expect(page.get_by_text("This model beats chance")).to_be_visible()
    expect(page.get_by_role("region", name="Confusion matrix")).to_be_visible()
    check_usability()
    page.get_by_role("link", name="Cohort figures", exact=True).click()
    page.get_by_role("img", name="Variance among experts").press("ArrowRight")
    expect(page.get_by_text(re.compile(r"window 1: variance \d"))).to_be_visible()
    page.get_by_role("textbox", name="Trainee").click()
    page.get_by_role("listbox").get_by_role("option").first.click()
    expect(page).to_have_url(re.compile("trainee="))
    expect(page.get_by_role("img", name=re.compile("over the experts' band"))).to_have_count(6)
    check_usability()

    page.goto(report_url)
    score = page.get_by_role("region", name="Skill score")
    expect(score).to_contain_text(re.compile(r"\d+of 100"))
    expect(score).to_contain_text("Scored by Skill model 1 from glove")
    expect(page.get_by_role("table", name="Motion metrics from the glove")).to_contain_text(
        re.compile(r"to [\d.]+ \(\d+ experts\)")
    )
    check_usability()

    refine_and_activate(page, footage.name)
    check_usability()
    page.goto(report_url)
    expect(page.get_by_text(re.compile("Hands found by .* cycle 1"))).to_be_visible()


def set_up(page, link):
    page.goto(link)
    page.get_by_label("Your name").fill("Admin")
    page.get_by_label("Email").fill("admin@example.org")
    page.get_by_label("New password").fill(PASSWORD)
    click(page, "Create account")
    expect(page.get_by_text("Welcome to Surehand")).to_be_visible()


def upload_first_session(page, *files):
    dialog = page.get_by_role("dialog")
    click(page, "Add a subject")
    dialog.get_by_label("Subject ID").fill("R-01")
    dialog.get_by_label("Model training").check()
    click(dialog, "Save subject")
    expect(dialog).to_be_hidden()
    click(page, "Add a task")
    dialog.get_by_role("textbox", name="Name").fill("Suture")
    click(dialog, "Save task")
    click(page, "Upload the first session")

    page.get_by_placeholder("Search by name or ID").fill("R-0")
    page.get_by_role("option", name="R-01").click()
    page.get_by_role("combobox", name="Task").select_option(label="Suture")
    page.get_by_label("Glove files and videos").set_input_files(files)
    expect(page.get_by_text("20 sensors at 50 Hz")).to_be_visible()
    click(page, "Upload")
    expect(page.get_by_role("heading", name="R-01 · Suture")).to_be_visible()
    return page.url


def read_measurements(page):
    expect(page.get_by_role("region", name="Motion metrics")).to_contain_text("Time per repetition")
    expect(page.get_by_role("heading", name="10 repetitions")).to_be_visible()
    video = page.get_by_role("region", name="Video:")
    expect(video).to_contain_text(re.compile(r"Dominant hand\d+%.*Non-dominant hand\d+%"))
    boxes = video.get_by_role("img", name="Tracked hands").locator("rect")
    expect(boxes).to_have_count(2)
    at_first = boxes.first.get_attribute("x")
    video.locator("video").evaluate("video => { video.currentTime = 3 }")
    expect(boxes.first).not_to_have_attribute("x", at_first)


def create_token(page):
    page.get_by_role("link", name="My account").click()
    page.get_by_label("What it is for").fill("Seeding")
    click(page, "Create token")
    return page.get_by_label("Your new token").input_value()


def seed_without_consent(api, cohort):
    [task] = api.read("/tasks")["items"]
    for simulated, path in cohort:
        handedness = "left" if simulated.left_handed else "right"
        subject = api.add_subject(level=simulated.level, handedness=handedness)
        api.upload(api.add_session(subject, task), "recordings", path)
    api.wait_for_jobs()


def train_model(page, people):
    page.get_by_role("link", name="Skill models", exact=True).click()
    expect(page.get_by_text(f"{people} people are left out for lack of consent")).to_be_visible()
    expect(page.get_by_role("button", name="Train model")).to_be_disabled()
    click(page, "Tick everyone")
    click(page, "Record consent")
    expect(page.get_by_text(f"{people} people", exact=True)).to_be_visible()
    click(page, "Train model")
    version = page.get_by_role("group", name="Skill model 1")
    expect(version).to_contain_text("In use", timeout=TRAINING_MS)


def refine_and_activate(page, video_name):
    dialog = page.get_by_role("dialog")
    page.get_by_role("link", name="Detectors").click()
    click(page, "Start a refinement")
    dialog.get_by_label(video_name).check()
    dialog.get_by_label("Cycles").fill("1")
    click(dialog, "Start")

    cycle = page.get_by_role("region", name="Cycle 1")
    expect(cycle.get_by_role("list", name="Stages")).to_have_text(
        "Label, doneFilter, doneTrain, doneEvaluate, done", timeout=TRAINING_MS
    )
    # What is recommended depends on whether the teacher is at hand. Any cycle may be chosen.
    expect(page.get_by_text(re.compile(r"(Cycle \d|No result) is recommended"))).to_be_visible()
    click(cycle, "Use this cycle")
    click(dialog, "Activate")
    expect(cycle).to_contain_text("In use")
    expect(dialog).to_be_hidden()
