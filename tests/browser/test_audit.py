from playwright.sync_api import expect


def test_an_admin_finds_who_exported_a_summary_and_follows_the_link(
    page, site, sign_in, check_usability
):
    subject = site.educator.add_subject()
    assert site.educator.get(f"/subjects/{subject['id']}/summary.pdf").is_success
    sign_in(site.admin, f"/audit?person={site.educator.account['id']}")
    page.get_by_label("Kind").select_option("Exports and downloads")
    event = page.get_by_text(f"Educator exported the summary of subject {subject['code']}.")
    expect(event).to_be_visible()
    check_usability()

    page.get_by_label("To", exact=True).fill("2020-01-01")
    expect(page.get_by_text("Nothing to show")).to_be_visible()
    page.get_by_label("To", exact=True).fill("")
    event.get_by_role("link").click()
    expect(page).to_have_url(f"{site.url}/subjects/{subject['id']}")
