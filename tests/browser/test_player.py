import re

import pytest
from playwright.sync_api import expect

from surehand.video.io.decoding import TICK, VideoReader
from surehand.video.io.encoding import write_h264
from tests.browser.actions import click
from tests.support.services import wait_until

FRAME_TIMES_S = [index / 30 for index in range(180) if index % 5 in (0, 1)]
"""Gaps of one and of four thirtieths in turn."""


@pytest.fixture
def uneven_video(video_file, tmp_path):
    def frames():
        for frame in VideoReader(video_file, name="hands.mp4").frames((640, 360), "yuv420p"):
            if round(frame.time * 30) / 30 in FRAME_TIMES_S:
                frame.pts, frame.time_base = round(frame.time / TICK), TICK
                yield frame

    write_h264(tmp_path / "front.mp4", frames(), size=(640, 360), frame_rate=12)
    return tmp_path / "front.mp4"


def test_an_educator_studies_and_corrects_an_attempt(
    site, page, sign_in, check_usability, uneven_video, glove_file
):
    api = site.educator
    session = api.add_session(api.add_subject(consent_example=True))
    video = api.upload(session, "videos", uneven_video)
    side = api.upload(session, "videos", uneven_video, name="side.mp4")
    glove = api.upload(session, "recordings", glove_file, name="glove.csv")
    api.ok("PUT", f"/tasks/{session['task']['id']}/example", {"session_id": session["id"]})
    api.report(session)
    page.route(re.compile(r"/tracks\?"), with_a_third_hand)
    sign_in(api, f"/sessions/{session['id']}")
    player = page.get_by_role("group", name="Player")

    step_through_frames(page, player, api.read(f"/videos/{video['id']}/tracks"))
    comment(page, player)
    correct(page, player, lambda: api.report(session)["videos"][0])
    play_in_step(page, player)
    stored = api.read(f"/sessions/{session['id']}/alignment")["files"]
    assert {each["file_id"]: each["offset_s"] for each in stored} == {
        side["id"]: 1,
        glove["id"]: -2,
    }
    pick_the_person_and_set_the_speed(player, lambda: api.report(session)["videos"][0])
    check_usability()

    player.press("l")
    expect(player.get_by_role("button", name="Leave full screen")).to_be_visible()
    assert page.evaluate("document.fullscreenElement.querySelectorAll('svg[role=img]').length")
    page.unroute_all(behavior="ignoreErrors")


def seek(player, time_s):
    picture(player, "front.mp4").evaluate("(video, time) => { video.currentTime = time }", time_s)
    expect(player.get_by_role("timer")).to_contain_text(f"0:{time_s:05.2f}")
    # Until then the frame on screen, which a click on a hand refers to, is the old one.
    expect(picture(player, "front.mp4")).to_have_js_property("seeking", False)


def picture(player, name):
    return player.get_by_label(name, exact=True)


def reaches(player, name, time_s):
    video = picture(player, name)
    wait_until(lambda: abs(video.evaluate("video => video.currentTime") - time_s) < 0.01)


def step_through_frames(page, player, tracks):
    box = player.get_by_role("img", name="Tracked hands").locator("rect").first
    expect(box).to_be_visible()
    player.get_by_role("slider", name="Timeline").focus()
    for frame in (1, 2, 3, 4):
        page.keyboard.press(".")
        reaches(player, "front.mp4", FRAME_TIMES_S[frame])
    seek(player, 2.0)
    click(player, "Previous frame")
    frame = FRAME_TIMES_S.index(2.0) - 1
    reaches(player, "front.mp4", FRAME_TIMES_S[frame])
    expect(box).to_have_attribute("x", f"{tracks['dominant'][frame][0]:g}")
    expect(player.get_by_role("img", name="Tracked hands").locator("line")).not_to_have_count(0)

    page.keyboard.type("dh")
    expect(picture(player, "front.mp4")).to_have_js_property("playbackRate", 0.25)
    expect(player.get_by_role("img", name="Heat map")).to_be_visible()
    page.keyboard.press("d")


def comment(page, player):
    seek(player, 3.0)
    page.keyboard.type("mTurn the <wrist>\n")
    expect(player.get_by_role("paragraph").filter(has_text="Turn the <wrist>")).to_be_visible()
    page.keyboard.press("Home")
    reaches(player, "front.mp4", 0)
    player.locator("g:has(> title)").filter(has_text="0:03.0 Turn the").locator("path").click()
    reaches(player, "front.mp4", 3)


def correct(page, player, measured):
    element = picture(player, "front.mp4").element_handle()
    page.evaluate("""() => new MutationObserver(() => {
        window.flickered ||= !document.querySelector('[aria-label="Tracked hands"]')
            || !document.body.textContent.includes('Coverage')
    }).observe(document.body, {childList: true, subtree: true})""")
    for time_s, key in [(1.0, "i"), (5.0, "o"), (2.0, "k"), (3.0, "k"), (4.5, "k")]:
        seek(player, time_s)
        page.keyboard.press(key)
    click(player, "Remove stitch 1")
    page.keyboard.press("w")
    stitches = page.get_by_role("table", name="Each stitch")
    expect(stitches).to_contain_text("Stitch 1, 0:01.0 to 0:03.0")
    expect(stitches).to_contain_text("Stitch 2, 0:03.0 to 0:04.5")
    expect(player.get_by_text("Measuring again")).to_be_hidden()
    video = measured()
    assert (video["hands_swapped"], video["tracking"]["result"]["task_s"]) == (True, [1, 5])
    assert element.evaluate("video => video.isConnected && video.currentTime") == 4.5
    assert not page.evaluate("window.flickered")

    page.keyboard.press("[")
    assert element.evaluate("video => video.currentTime") < 4.5
    click(player, "Find the end automatically")
    seek(player, 0)
    click(player, "End here")
    expect(player.get_by_role("alert")).to_contain_text("must end after it starts")


def with_a_third_hand(route):
    """The simulated video has nobody else in it."""
    reply = route.fetch()
    tracks = reply.json()
    others = [[[20, 30, 120, 130]]] * len(tracks.get("time_s", []))
    route.fulfill(response=reply, json=tracks | {"others": others})


def pick_the_person_and_set_the_speed(player, measured):
    seek(player, 2.0)
    player.get_by_role("button", name="Follow this person").first.click()
    expect(player).to_contain_text("Person picked at 0:02.0")
    player.get_by_label("Speed factor").fill("0.25")
    player.get_by_label("Speed factor").press("Enter")
    expect(player).to_contain_text("Slow motion, 4 times slower")
    expect(player.get_by_text("Measuring again")).to_be_hidden()
    assert measured()["corrections"] == {
        "start_s": 1,
        "end_s": None,
        "stitches_s": [3, 4.5],
        "speed_factor": 0.25,
        "person": {"time_s": 2, "x": 70, "y": 80},
    }


def play_in_step(page, player):
    camera = page.get_by_role("group", name="Offset of side.mp4")
    expect(camera).to_contain_text("has no offset. Both files must show at least 10 s")
    click(camera, "1 s later")
    glove = page.get_by_role("group", name="Offset of glove.csv").get_by_label("Offset in seconds")
    glove.fill("-2")
    glove.press("Enter")
    expect(player).to_contain_text("Glove: Hand speed")
    player.press("e")
    seek(player, 3.0)
    reaches(player, "side.mp4", 2)
    reaches(player, "An expert doing the task", 2)
    replay = page.get_by_role("region", name="Glove replay")
    position = replay.get_by_role("slider", name="Replay position")
    expect(position).to_have_attribute("aria-valuenow", "5")
    position.press("ArrowRight")
    reaches(player, "front.mp4", 3.1)
    reaches(player, "side.mp4", 2.1)

    click(player, "Switch to side.mp4")
    expect(page.get_by_role("heading", name="Video: side.mp4")).to_be_visible()
    expect(player.get_by_role("timer")).to_contain_text("0:02.10")
    reaches(player, "front.mp4", 3.1)
    player.press("c")
    expect(page.get_by_role("heading", name="Video: front.mp4")).to_be_visible()
    seek(player, 5.5)
    click(player, "Play")
    expect(picture(player, "front.mp4")).to_have_js_property("ended", True)
    reaches(
        player, "side.mp4", picture(player, "front.mp4").evaluate("video => video.duration") - 1
    )
