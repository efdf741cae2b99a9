from playwright.sync_api import expect


def test_an_upload_cut_off_goes_on_in_the_same_session_without_sending_again(
    page, site, sign_in, glove_file
):
    api = site.educator
    subject, task = api.add_subject(), api.add_task()
    sign_in(api, "/upload")
    methods = []
    page.on("request", lambda sent: "/uploads" in sent.url and methods.append(sent.method))

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page.route("**/from-upload", lose_the_reply, times=1)
    page.get_by_placeholder("Search by name or ID").fill(subject["code"])
    page.get_by_role("option", name=subject["code"]).click()
    page.get_by_role("combobox", name="Task").select_option(task["id"])
    page.get_by_label("Glove files and videos").set_input_files(glove_file)
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("group", name=glove_file.name)).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Continue upload").click()

    expect(page.get_by_role("heading", name=task["name"])).to_be_visible()
    [session] = api.read("/sessions", subject_id=subject["id"])["items"]
    assert session["recordings"] == 1
    assert methods == ["POST", "PATCH"]


def test_a_file_chosen_again_after_a_reload_is_found_on_the_server(page, site, sign_in, glove_file):
    session = site.educator.add_session()
    sign_in(site.educator, f"/sessions/{session['id']}")
    methods = []
    page.on("request", lambda sent: "/uploads" in sent.url and methods.append(sent.method))
    page.route("**/from-upload", lambda route: route.abort(), times=1)

    refused = page.get_by_text("cannot be reached")
    for outcome in (refused, page.get_by_role("heading", name="10 repetitions")):
        page.reload()
        page.get_by_role("button", name="Add files").click()
        page.get_by_label("Glove files and videos").set_input_files(glove_file)
        page.get_by_role("button", name="Upload").click()
        expect(outcome).to_be_visible()

    assert methods == ["POST", "PATCH", "HEAD"]
