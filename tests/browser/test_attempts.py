from playwright.sync_api import expect

from surehand.glove.simulation import write_csv
from tests.browser.actions import click
from tests.support.suturing import suturing


def test_an_attempt_in_one_go_is_set_up_split_into_stitches_and_trimmed(
    page, site, sign_in, check_usability, tmp_path
):
    api = site.educator
    task = api.add_task()
    session = api.add_session(task=task)
    write_csv(suturing(10, rest_s=3)[0], path := tmp_path / "hands.csv")
    api.upload(session, "recordings", path)

    sign_in(api, f"/tasks/{task['id']}/edit")
    page.get_by_role("radio", name="In one go").check()
    page.get_by_label("Stitches in one attempt").fill("3")
    check_usability()
    click(page, "Save task")
    expect(page.get_by_text("3 stitches in one go")).to_be_visible()

    whole_s = api.report(session)["glove"]["attempt"]["whole_s"]
    page.goto(f"{site.url}/sessions/{session['id']}")
    metrics = page.get_by_role("region", name="Motion metrics")
    expect(metrics).to_contain_text(f"The whole attempt took {whole_s:.3g} s")
    standing = page.get_by_role("region", name="Where you stand")
    expect(standing).to_contain_text("There are no experts' figures to compare with yours.")

    click(page, "Trim, or mark stitches")
    click(page, "Split")
    check_usability()
    click(page, "Save marks")
    expect(standing).to_contain_text("Its marks show 2 of the task's 3 stitches.")

    click(page, "Trim, or mark stitches")
    click(page, "Split")
    click(page, "Start here")
    click(page, "Save marks")
    expect(metrics).to_contain_text("Before stitch 1")
    attempt = api.report(session)["glove"]["attempt"]
    assert (attempt["incomplete"], attempt["parts"][0]["start_s"]) == (None, 0)
