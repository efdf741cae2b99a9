import re
from uuid import UUID

import pytest
from playwright.sync_api import expect

from app.training.review import service as review
from app.video.models import Video
from surehand.detector.refinement.stills import MarkedBox, Still
from tests.browser.actions import TRAINING_MS, click
from tests.support.databases import database_of
from tests.support.services import wait_until


def offer_more_frames(site, frame):
    """A clip that offers enough by itself takes six times as long to learn from."""
    picture = site.educator.get(f"/review-frames/{frame['id']}/picture").content
    boxes = [MarkedBox(xyxy=box, role="kept") for box in frame["boxes"]]
    stills = [Still(0, time_s, picture, boxes) for time_s in (3.62, 3.74, 3.86, 3.98)]
    with database_of(site) as db:
        review.offer(db, [db.get_one(Video, UUID(frame["video_id"]))], {"validation": stills})


def test_reviewed_frames_check_the_next_refinement_and_go_with_their_subject(
    site, page, sign_in, check_usability, footage
):
    """The site has no teacher, so only people can check a cycle."""
    client = site.educator
    camera_id = client.ok("POST", "/cameras", {"name": "Reviewed bench"})["id"]
    theirs, others = (client.add_session(client.add_subject(consent_training=True)) for _ in "ab")
    video = client.upload(theirs, "videos", footage, camera_id=camera_id)
    camera = f"/cameras/{camera_id}"

    def refine(video, cycles):
        form = {"video_ids": [video["id"]], "cycles": cycles}
        return f"/refinements/{client.ok('POST', '/refinements', form)['id']}"

    first = refine(video, cycles=3)
    client.ok("POST", f"{first}/pause")
    sign_in(client, first)
    expect(page.get_by_text("Paused", exact=True)).to_be_visible(timeout=TRAINING_MS)
    assert len(client.read(first)["cycles"]) == 1
    expect(page.get_by_role("region", name="Before and after").get_by_role("img")).to_have_count(2)
    click(page, "Show pictures of why")
    check_usability()

    offer_more_frames(site, client.read(f"{camera}/review-frames")["items"][0])
    page.get_by_role("link", name=re.compile(r"Review \d+ frames")).click()
    queue = client.read(f"{camera}/review-frames")["items"]
    expect(page.get_by_role("application", name="Box editor")).to_be_focused()
    check_usability()
    editor = page.get_by_role("application").bounding_box()
    page.mouse.move(editor["x"] + 0.05 * editor["width"], editor["y"] + 0.8 * editor["height"])
    page.mouse.down()
    page.mouse.move(editor["x"] + 0.2 * editor["width"], editor["y"] + 0.9 * editor["height"])
    page.mouse.up()
    click(page, "Skip")
    expect(page.get_by_role("dialog")).to_contain_text("your corrections to the boxes")
    click(page, "Stay")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("application").focus()
    for key in ("Space", "ArrowDown", "Shift+ArrowLeft", "n", "Delete", "Enter"):
        page.keyboard.press(key)
    for number in range(2, len(queue) + 1):
        expect(page.get_by_role("heading", name=f"Frame {number} of")).to_be_visible()
        page.keyboard.press("s" if number == 2 else "Enter")
    expect(page.get_by_text("All frames are reviewed")).to_be_visible()
    edited, *rest = client.read(f"{camera}/review-frames", state="corrected")["items"]
    (x1, y1, x2, y2), *untouched = queue[0]["boxes"]
    assert edited["boxes"] == [
        pytest.approx([x1, y1 + 0.01, x2 - 0.01, y2 + 0.01]),
        *untouched,
        pytest.approx([0.05, 0.8, 0.2, 0.9], abs=0.005),
    ]
    assert len(rest) == len(queue) - 2
    outside = {"boxes": [[0.5, 0.5, 1.5, 0.9]]}
    assert client.put(f"/review-frames/{edited['id']}/boxes", json=outside).status_code == 422

    client.ok("POST", f"{first}/resume")
    assert client.ok("POST", f"{first}/cancel")["state"] == "cancelled"
    second = refine(client.upload(others, "videos", footage, camera_id=camera_id), cycles=1)
    page.goto(site.url + second)
    expect(page.get_by_role("heading", name="Accuracy on reviewed frames")).to_be_visible()
    [cycle] = client.read(second)["cycles"]
    uses = [frame["use"] for frame in (edited, *rest)]
    assert cycle["outcome"]["frames_checked"] == uses.count("validation") > 0
    assert cycle["outcome"]["frames_corrected"] == uses.count("training") > 0

    client.ok("PUT", f"{camera}/detector", {"detector_id": cycle["detector"]["id"]})
    wait_until(lambda: not client.read(second)["camera"]["next_detector"])
    page.goto(f"{site.url}/detectors")
    card = page.get_by_role("group", name="Reviewed bench")
    click(card, "Roll back to “Starter”")
    expect(card.get_by_text("Active detector: Starter")).to_be_visible()
    check_usability()

    picture = f"/review-frames/{edited['id']}/picture"
    assert client.get(picture).content.startswith(b"\xff\xd8")
    client.ok("DELETE", f"/videos/{video['id']}")
    assert client.get(picture).status_code == 404
    assert "withdrawn" in client.post(f"{second}/cycles", json={}).json()["detail"]
    person = theirs["subject"]
    site.admin.ok("POST", f"/subjects/{person['id']}/erase", {"code": person["code"]})
    flags = {each["id"]: each["learnt_from_erased"] for each in client.read("/detectors")["items"]}
    assert flags[cycle["detector"]["id"]]
    assert not (site.data_dir / "files" / video["id"].replace("-", "")).exists()
