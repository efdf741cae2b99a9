from playwright.sync_api import expect

from surehand.detector.synthetic.video import write_demo_video
from tests.support.lab import PASSWORD

STATUS_OF = "async path => (await fetch(`/api/v1${path}`)).status"


def test_a_trainee_reads_their_own_report_and_is_refused_anothers(
    page, site, sign_in, glove_file, tmp_path
):
    api = site.educator
    own, others = api.add_session(), api.add_session()
    api.upload(own, "recordings", glove_file)
    write_demo_video(tmp_path / "hands.mp4", seed=1, seconds=1)
    video = api.upload(others, "videos", tmp_path / "hands.mp4")
    private = [
        f"/sessions/{others['id']}/report",
        f"/sessions/{others['id']}/events",
        f"/videos/{video['id']}/playback",
        f"/videos/{video['id']}/tracks",
    ]
    api.report(others)
    sign_in(api, "/subjects")
    assert [page.evaluate(STATUS_OF, path) for path in private] == [200] * len(private)

    code = own["subject"]["code"]
    page.get_by_label("Search subjects").fill(code)
    page.get_by_role("button", name=f"Invite: {code}").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Name").fill("Trainee")
    dialog.get_by_label("Email").fill(f"{code}@example.org")
    dialog.get_by_role("button", name="Create invitation").click()
    link = dialog.get_by_label("Link").input_value()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()

    page.goto(link)
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_role("button", name="Save and sign in").click()
    sessions = page.get_by_role("table", name="Sessions").get_by_role("link")
    expect(sessions).to_have_text([own["task"]["name"]])
    sessions.click()
    expect(page.get_by_role("heading", name="10 repetitions")).to_be_visible()
    for control in ("Manage session", "Correct repetitions", "Add files", "Delete", "Rate this"):
        expect(page.get_by_role("button", name=control)).to_have_count(0)

    page.goto(f"{site.url}/sessions/{others['id']}")
    expect(page.get_by_text("You can read only your own.")).to_be_visible()
    assert [page.evaluate(STATUS_OF, path) for path in private] == [404] * len(private)
    page.goto(f"{site.url}/subjects")
    expect(page.get_by_text("This page is for educators and admins.")).to_be_visible()
