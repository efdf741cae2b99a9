import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, go_to
from tests.support.scenes import BADGE, HAND, bench, film, look, watch


def test_an_educator_draws_a_mask_and_a_scale(site, page, sign_in, check_usability, tmp_path):
    client = site.educator
    camera = client.ok("POST", "/cameras", {"name": "Masked bench"})
    session, clip = client.add_session(), film(tmp_path / "bench.mp4", [bench()] * 10)
    video = f"/videos/{client.upload(session, 'videos', clip.path, camera_id=camera['id'])['id']}"
    client.report(session)
    sign_in(client, "/detectors")
    page.get_by_role("group", name="Masked bench").get_by_role("link", name="Masks").click()

    board = page.get_by_role("application", name="Reference frame")
    board.scroll_into_view_if_needed()
    x, y, width, height = board.bounding_box().values()
    page.mouse.move(x + BADGE[0] * width, y + BADGE[1] * height)
    page.mouse.down()
    page.mouse.move(x + BADGE[2] * width, y + BADGE[3] * height)
    page.mouse.up()
    click(page, "Add a region")
    page.keyboard.press("Delete")
    page.get_by_role("radiogroup").get_by_text("Known length").click()
    click(page, "Add the line")
    page.keyboard.press("ArrowRight")
    page.get_by_label("Length of the line").fill("62")
    check_usability()
    go_to(page, "Tasks")
    expect(page.get_by_role("dialog")).to_contain_text("the masks and scale")
    click(page, "Stay")
    click(page, "Save masks and scale")
    click(page, "Apply")
    expect(page.get_by_text("Masked bench is saved.")).to_be_visible()
    go_to(page, "Tasks")
    expect(page.get_by_role("heading", level=1)).to_have_text("Tasks")

    view = client.read(f"/cameras/{camera['id']}/view")
    assert view["masks"]["blackouts"] == [pytest.approx(BADGE, abs=0.01)]
    assert view["known_length"]["end"] == pytest.approx([0.66, 0.7])
    assert client.report(session)["videos"][0]["tracking"]["result"]["unit"] == "mm"
    assert client.get(f"{video}/annotated").status_code == 409
    client.ok("POST", f"{video}/annotated")
    client.wait_for_jobs()
    for copy in ("playback", "annotated"):
        (tmp_path / copy).write_bytes(client.get(f"{video}/{copy}").content)
        assert [look(watch(tmp_path / copy)[0], at) for at in (BADGE, HAND)] == ["black", "sharp"]
