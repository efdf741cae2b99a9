"""A class's glove files, and a skill model learnt from them."""

import csv

from benchmarks.speed.bench import API, COMMAND, Bench

_SUBJECTS = 12


def measure(bench: Bench) -> None:
    api = bench.api
    for subjects in bench.sizes(_SUBJECTS, "sessions"):
        folder, task = bench.new_path(), api.add_task()
        size = ("--subjects", subjects, "--sessions", 1, "--seed", bench.seed)
        bench.run("glove", "simulate", folder, *size)
        with bench.timing("A class's glove files, uploaded and measured", API):
            for row in csv.DictReader((folder / "manifest.csv").read_text().splitlines()):
                who = {"level": row["level"], "handedness": row["handedness"]}
                session = api.add_session(api.add_subject(**who, consent_training=True), task)
                api.upload(session, "recordings", folder / row["file"])
            bench.finish_jobs()
        with bench.timing("Skill model trained, validated and applied", API):
            model = api.ok("POST", "/skill-models", {"task_id": task["id"]})
            bench.finish_jobs()
            assert api.read(f"/skill-models/{model['id']}")["card"]["sessions"]
        with bench.timing("`skill evaluate`", COMMAND):
            bench.run("skill", "evaluate", folder / "manifest.csv")
