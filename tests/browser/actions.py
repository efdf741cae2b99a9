from pathlib import Path

from tests.support.lab import PASSWORD

TRAINING_MS = 600_000


def click(scope, button):
    scope.get_by_role("button", name=button, exact=True).click()


def menu_link(page, link):
    return page.get_by_role("navigation", name="Main").get_by_role("link", name=link, exact=True)


def go_to(page, link):
    menu_link(page, link).click()


def choose_from_menu(page, menu, item):
    click(page, menu)
    page.get_by_role("menuitem", name=item).click()


def add_file(page, path):
    click(page, "Add files")
    page.get_by_label("Glove files and videos").set_input_files(path)


def sign_in_as(page, email, password=PASSWORD):
    page.get_by_label("Email").fill(email)
    page.get_by_label("Password").fill(password)
    click(page, "Sign in")


def download(page, button):
    with page.expect_download() as started:
        click(page, button)
    return Path(started.value.path()).read_bytes()
