from playwright.sync_api import expect


def test_an_admin_sees_the_workers_and_retries_a_failed_job(
    page, site, sign_in, check_usability, tmp_path
):
    (tmp_path / "glove.csv").write_text("not a recording")
    session = site.educator.add_session()
    site.educator.upload(session, "recordings", tmp_path / "glove.csv")
    site.educator.report(session)
    sign_in(site.admin, "/status")

    expect(page.get_by_role("table", name="Workers")).to_contain_text("Analysis, 2 jobs at a time")
    expect(page.get_by_text("has not been backed up")).to_be_visible()
    failed = page.get_by_role("region", name="Failed jobs")
    expect(failed).to_contain_text("Reading the file failed")
    check_usability()
    with page.expect_response("**/retry") as retried:
        failed.get_by_role("button", name="Retry").first.click()
    assert retried.value.json()["state"] == "queued"
