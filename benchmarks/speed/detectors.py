"""Refining a detector, and the datasets that one is pre-trained on."""

from benchmarks.speed.bench import API, COMMAND, Bench, wait_for_text
from benchmarks.video_copies import write_loop
from surehand.detector.data.bundles import write_bundle
from surehand.detector.synthetic.video import write_demo_video
from tests.browser.actions import click
from tests.support.lab import upload_id_of

_CLIP_S = 5


def measure_refinement(bench: Bench) -> None:
    """The paper's recipe, since the default one needs a teacher that is not shipped."""
    api = bench.api
    write_demo_video(clip := bench.new_path(".mp4"), seed=bench.seed, seconds=_CLIP_S)
    for seconds in bench.sizes(_CLIP_S, "s of 360p"):
        file = write_loop(clip, bench.new_path(".mp4"), seconds=seconds)
        session = api.add_session(api.add_subject(consent_training=True))
        form = {"video_ids": [api.upload(session, "videos", file)["id"]], "recipe": "paper"}
        bench.finish_jobs()
        with bench.timing("One cycle of refinement", API):
            api.ok("POST", "/refinements", form | {"cycles": 1})
            bench.finish_jobs()
        with bench.timing("One cycle of refinement", COMMAND):
            options = ("--recipe", "paper", "--cycles", 1, "--out", bench.new_path(".safetensors"))
            bench.run("detector", "refine", file, *options)


def measure_datasets(bench: Bench) -> None:
    api = bench.api
    for pictures in bench.sizes(20, "pictures"):
        folder, file = bench.new_path(), bench.new_path(".zip")
        with bench.timing("`detector synthesise`", COMMAND):
            options = ("--count", pictures, "--seed", bench.seed, "--format", "coco")
            bench.run("detector", "synthesise", "--out", folder, *options)
        write_bundle(folder, file)
        with bench.timing("Dataset import", API):
            upload_id = upload_id_of(api.begin_upload(file.name, file.stat().st_size))
            api.continue_upload(upload_id, 0, file.read_bytes()).raise_for_status()
            origin = {"kind": "upload", "upload_id": upload_id}
            dataset = api.ok("POST", "/datasets", {"name": file.stem, "origin": origin})
            bench.finish_jobs()
        with bench.timing("Dataset import", COMMAND):
            bench.run("detector", "export", file, "--out", bench.new_path())
        with bench.timing("Artificial gloves", API):
            origin = {"kind": "gloves", "dataset_id": dataset["id"]}
            api.ok("POST", "/datasets", {"name": folder.name, "origin": origin})
            bench.finish_jobs()
        with bench.timing_page("Artificial gloves", f"/datasets/{dataset['id']}") as page:
            click(page, "Make a gloved copy")
            wait_for_text(page, f"{file.stem}, gloved")
            wait_for_text(page, "Download as YOLO")
        with bench.timing("Artificial gloves", COMMAND):
            bench.run("detector", "gloves", file, "--out", bench.new_path())
