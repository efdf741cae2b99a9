from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.actions import click

COMMENT = "Comment on the whole attempt"
UNTOUCHED = ("me", "tasks", "signals")


def test_a_change_refetches_only_what_it_touched(page, site, sign_in, glove_file):
    api = site.educator
    subject, task = api.add_subject(), api.add_task()
    earlier = api.add_session(subject, task, performed_on="2024-01-01")
    session = api.add_session(subject, task)
    api.upload(session, "recordings", glove_file)
    api.report(session)
    asked, streams = [], []
    page.on("request", lambda sent: asked.append(urlsplit(sent.url).path.split("/")[-1]))
    # Held back, since a new stream replays recent jobs at a time of its choosing.
    page.route("**/api/v1/events", lambda route: streams.append(route))
    sign_in(api, f"/sessions/{session['id']}")
    expect(page.get_by_role("heading", name="10 repetitions")).to_be_visible()
    for name in (*UNTOUCHED, "progress", "devices", "audit-events"):
        while name not in asked:
            page.wait_for_event("request")

    asked.clear()
    page.get_by_label(COMMENT).fill("Rest between stitches")
    click(page, "Add")
    expect(page.get_by_label(COMMENT)).to_have_value("")
    assert page.get_by_text("Rest between stitches").is_visible()
    assert {"comments", "report", "audit-events"} <= set(asked)
    assert not {*UNTOUCHED, "progress", "devices"} & set(asked)

    # Another session's analysis changes this report's comparisons, and none of its own data.
    asked.clear()
    streams[0].continue_()
    api.upload(earlier, "recordings", glove_file)
    expect(page.get_by_role("columnheader", name="Attempts before")).to_be_visible()
    assert not set(UNTOUCHED) & set(asked)
