import io
from zipfile import ZipFile

import psutil
import torch
from playwright.sync_api import expect

from surehand.detector.data.bundles import write_bundle
from surehand.detector.data.writing import write_dataset
from surehand.detector.network import load_detector
from surehand.detector.synthetic.hands import synthetic_pictures
from surehand.detector.weights import STARTER
from tests.browser.actions import click

ALL_LOADED = "[...document.images].every((image) => image.complete && image.naturalWidth)"


def import_file(page, button, path):
    click(page, button)
    dialog = page.get_by_role("dialog")
    dialog.locator("input[type=file]").first.set_input_files(path)
    dialog.get_by_label("Name").fill(path.stem)
    click(dialog, "Import")
    expect(dialog).to_have_count(0)


def test_from_a_zip_to_gloves_to_a_compared_detector(
    page, site, sign_in, check_usability, tmp_path
):
    write_dataset(synthetic_pictures(10), tmp_path / "hands", formats=["coco"])
    write_bundle(tmp_path / "hands", tmp_path / "Hände.zip")
    sign_in(site.educator, "/datasets")
    import_file(page, "Import a dataset", tmp_path / "Hände.zip")
    check_usability()
    page.get_by_role("link", name="Hände").click()
    page.get_by_label("Violet").check()
    expect(page.locator("img[src*=violet]")).to_have_count(6)
    page.wait_for_function(f"() => {ALL_LOADED}")
    check_usability()
    assert not [
        part for part in psutil.Process(site.server.pid).memory_maps() if "libtorch" in part.path
    ]

    click(page, "Make a gloved copy")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hände, gloved")
    address = page.get_by_role("link", name="Download as YOLO").get_attribute("href")
    names = ZipFile(io.BytesIO(site.educator.get(site.url + address).content)).namelist()
    assert {"images/000005.jpg", "labels/000005.txt", "data.yaml"} <= set(names)
    assert not [name for name in names if name.endswith(".json")]

    page.goto(f"{site.url}/pre-training")
    click(page, "Pre-train a detector")
    page.get_by_label("Name of the new detector").fill("Ours")
    page.get_by_label("Hände, gloved").check()
    page.get_by_label("Pictures to show").fill("16")
    page.get_by_label("Picture size").select_option("128")
    check_usability()
    click(page, "Start")
    expect(page.get_by_role("table", name="Results of Ours")).to_contain_text("mAP50")

    click(page, "Compare detectors")
    for name in ("Starter", "Ours"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_label("Hände", exact=True).select_option("all")
    check_usability()
    click(page, "Compare")
    expect(page.get_by_role("table", name="Comparison of").get_by_text("mAP50")).to_have_count(2)
    check_usability()


def test_a_checkpoint_is_imported_unless_it_would_run_code(
    page, site, sign_in, check_usability, tmp_path
):
    class WritesAFile:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    model = load_detector(STARTER).network
    torch.save({"model": model, "train_args": {"imgsz": 320}}, tmp_path / "Theirs.pt")
    torch.save({"model": WritesAFile()}, tmp_path / "Harmful.pt")
    before = [camera["detector"] for camera in site.educator.read("/cameras")["items"]]
    sign_in(site.educator, "/detectors")
    for name, outcome in (("Harmful", "code that would run"), ("Theirs", "ready to use")):
        import_file(page, "Import a detector", tmp_path / f"{name}.pt")
        expect(page.get_by_role("group", name=name)).to_contain_text(outcome)
    check_usability()
    assert not (tmp_path / "ran").exists()
    names = [detector["name"] for detector in site.educator.read("/detectors")["items"]]
    assert ("Theirs" in names, "Harmful" in names) == (True, False)
    assert [camera["detector"] for camera in site.educator.read("/cameras")["items"]] == before
