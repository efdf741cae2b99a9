from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.actions import add_file, click, go_to
from tests.support.trackers import RATE_HZ, SPEED_M_S, WORN, Tracker, speed_m_s


@pytest.fixture
def tracker(tmp_path):
    return Tracker(tmp_path)


def answer(dialog, tracker):
    """Returns the device's name."""
    dialog.get_by_label("Sampling rate").fill(str(RATE_HZ))
    dialog.get_by_label("Unit of positions").select_option("cm")
    for sensor, (side, place) in zip(tracker.sensors, WORN, strict=True):
        dialog.get_by_label(f"Hand of {sensor}").select_option(side)
        dialog.get_by_label(f"Place of {sensor}").select_option(place)
    dialog.get_by_label("Device name").fill(name := uuid4().hex[:8])
    return name


def test_one_answer_reads_a_tracker_and_its_later_files(
    page, site, sign_in, tracker, check_usability
):
    api = site.educator
    first, earlier, later = (api.add_session() for _ in range(3))
    for session in (earlier, first):
        api.upload(session, "recordings", tracker.export("export.csv"))
        api.report(session)
    sign_in(api, f"/sessions/{first['id']}")
    click(page, "Answer")
    dialog = page.get_by_role("dialog")
    name = answer(dialog, tracker)
    expect(dialog.get_by_role("row")).to_have_count(1 + len(WORN))
    check_usability()
    click(dialog, "Save device and use it")
    expect(page.get_by_role("group", name="export.csv")).to_contain_text(f"Read as {name}")
    click(page, "Read 1 recording again")
    expect(page.get_by_text(f"Every recording of {name} is up to date.")).to_be_visible()

    page.goto(f"{site.url}/sessions/{later['id']}")
    add_file(page, tracker.export("CAPITALS.csv", scrambled=True))
    expect(page.get_by_text(f"4 sensors at 30 Hz, read as {name}.")).to_be_visible()
    click(page, "Upload")
    expect(page.get_by_role("region", name="Glove replay")).to_be_visible()
    for session in (first, earlier, later):
        assert speed_m_s(api.report(session)) == pytest.approx(SPEED_M_S, rel=0.05)


def test_a_dead_sensor_is_ignored_whole_and_a_device_is_edited(
    page, site, sign_in, tracker, check_usability
):
    api, dead = site.educator, tracker.sensors[0]
    sign_in(api, "/devices")
    with page.expect_file_chooser() as chooser:
        click(page, "Set up from a file")
    chooser.value.set_files(tracker.export("export.csv"))
    name = answer(page.get_by_role("dialog"), tracker)
    click(page, "Save device and use it")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)

    session = api.add_session()
    recording = api.upload(session, "recordings", tracker.export("dead.csv", dead=dead))
    page.goto(f"{site.url}/sessions/{session['id']}")
    click(page, f"Ignore {dead}")
    with page.expect_response(f"**/recordings/{recording['id']}/device"):
        click(page, "Save device and use it")
    [recording] = api.report(session)["recordings"]
    columns = api.read(f"/devices/{recording['device_id']}")["reading"]["columns"]
    assert [each["channel"]["sensor"] for each in columns if each["role"] == "ignored"] == [
        dead
    ] * 3
    assert not recording["analysis"]["reading"]["findings"]

    go_to(page, "Glove devices")
    page.get_by_role("link", name=name).click()
    page.get_by_label("Unit of positions").select_option("mm")
    go_to(page, "Sessions")
    expect(page.get_by_role("dialog")).to_contain_text("your changes to the device")
    click(page, "Stay")
    click(page, "Save device")
    expect(page.get_by_text("1 recording was read before")).to_be_visible()
    check_usability()
    click(page, "Read 1 recording again")
    expect(page.get_by_text("is up to date")).to_be_visible()
    assert speed_m_s(api.report(session)) == pytest.approx(SPEED_M_S / 10, rel=0.05)
    go_to(page, "Glove devices")
    expect(page.get_by_role("heading", level=1)).to_have_text("Glove devices")


def test_a_built_in_device_is_copied(page, site, sign_in):
    sign_in(site.educator, "/devices")
    page.get_by_role("link", name="JIGSAWS").click()
    page.get_by_label("Device name").fill("Our robot")
    click(page, "Save a copy")
    expect(page.get_by_role("heading", level=1)).to_have_text("Our robot")
    copy, original = (
        site.educator.read(f"/devices/{key}") for key in (page.url.rpartition("/")[2], "jigsaws")
    )
    assert copy["reading"] == original["reading"]
