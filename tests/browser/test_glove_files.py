from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.actions import add_file, click


@pytest.fixture
def untimed_file(glove_file, tmp_path):
    """A 50 Hz recording without its time column, so that its rate must be asked."""
    path = tmp_path / "untimed.csv"
    text = "".join(line.split(",", 1)[1] for line in glove_file.open())
    # With a column of its own, so that no other test's device applies to it.
    path.write_text(text.replace("thumb_pip", f"thumb_pip_{uuid4().int % 10**8}"))
    return path


def test_answers_about_an_ambiguous_file_are_saved_and_applied_again(
    page, site, sign_in, untimed_file, check_usability
):
    api = site.educator
    session = api.add_session()
    sign_in(api, f"/sessions/{session['id']}")
    add_file(page, untimed_file)
    expect(page.get_by_text("This file needs one answer")).to_be_visible()
    expect(page.get_by_role("button", name="Upload")).to_be_disabled()
    click(page, "Answer")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Sampling rate").fill("50")
    dialog.get_by_text("Check or correct the 20 columns").click()
    dialog.get_by_label("Role of gyro_z").select_option("ignored")
    dialog.get_by_label("Device name").fill("Bench glove")
    check_usability()
    click(dialog, "Save device and use it")
    click(page, "Upload")

    expect(page.get_by_role("region", name="Glove replay")).to_contain_text("19 channels at 50 Hz")
    page.goto(f"{site.url}/sessions/{api.add_session()['id']}")
    add_file(page, untimed_file)
    expect(page.get_by_text("read as Bench glove")).to_be_visible()
    click(page, "Upload")
    expect(page.get_by_text("The same content was uploaded before")).to_be_visible()


def test_repetitions_are_corrected_by_pointer_and_keyboard(
    page, site, sign_in, glove_file, check_usability
):
    api = site.educator
    session = api.add_session()
    api.upload(session, "recordings", glove_file)
    found = api.report(session)["recordings"][0]["analysis"]["repetitions"]
    sign_in(api, f"/sessions/{session['id']}")
    click(page, "Correct repetitions")
    check_usability()

    page.get_by_role("slider", name="Start of repetition 1", exact=True).press("PageUp")
    grip = page.get_by_role("slider", name="End of repetition 1", exact=True)
    grip.hover()
    box = grip.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"])
    page.mouse.up()
    for number, tool in [(9, "Merge with next"), (5, "Exclude"), (3, "Split")]:
        click(page, f"Repetition {number}")
        click(page, tool)
    click(page, "Save repetitions")
    expect(page.get_by_text("Corrected by an educator")).to_be_visible()

    saved = api.report(session)["recordings"][0]["analysis"]["repetitions"]
    middle_of_third = (found[2]["start_s"] + found[2]["end_s"]) / 2
    assert saved[0]["start_s"] == pytest.approx(found[0]["start_s"] + 1)
    assert saved[0]["end_s"] == found[1]["start_s"], "A dragged edge stops at its neighbour"
    assert saved[2]["end_s"] == saved[3]["start_s"] == pytest.approx(middle_of_third)
    assert [each["start_s"] for each in saved if each["excluded"]] == [found[4]["start_s"]]
    assert saved[-1] == found[8] | {"end_s": found[9]["end_s"]}


def test_an_unreadable_file_shows_its_cause_and_can_be_retried_and_mended(
    page, site, sign_in, untimed_file
):
    api = site.educator
    session = api.add_session()
    api.upload(session, "recordings", untimed_file, device_id="jigsaws")
    [failed] = api.report(session)["recordings"][0]["jobs"]
    sign_in(api, f"/sessions/{session['id']}")
    file = page.get_by_role("group", name=untimed_file.name)
    expect(file).to_contain_text(failed["error"])

    with page.expect_response("**/retry"):
        click(file, "Retry")
    [again] = api.report(session)["recordings"][0]["jobs"]
    assert again["queued_at"] > failed["queued_at"]
    expect(file).to_contain_text(failed["error"])

    file.get_by_role("button", name="Change the reading").click()
    page.get_by_label("Read as").select_option("")
    page.get_by_label("Sampling rate").fill("50")
    page.get_by_label("Device name").fill("Mended glove")
    click(page, "Save device and use it")
    expect(page.get_by_role("heading", name="10 repetitions")).to_be_visible()
    expect(file.get_by_role("button", name="Retry")).to_have_count(0)
