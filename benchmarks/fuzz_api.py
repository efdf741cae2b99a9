"""Run schemathesis against a lab of its own: python -m benchmarks.fuzz_api [--postgres] [OPTION...]

It calls as an admin, mostly with the ids of real records, and deletes last. The two event streams
are left out, since their replies never end. Further options go to `schemathesis run`.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import httpx
import schemathesis

_RECORDS = "FUZZED_LAB"
_ALIASES = {
    "file_id": "video_id",
    "base_detector_id": "detector_id",
    "id": "dataset_id",
    "target_id": "session_id",
}
# Reading comes first, while the records are still whole, and erasing last.
_STAGES = (
    ["--include-method-regex=GET|HEAD", "--exclude-operation-id-regex=^watch_"],
    ["--include-method-regex=^P", "--exclude-operation-id=erase_subject"],
    ["--include-method=DELETE"],
    ["--include-operation-id=erase_subject"],
)
_random = random.Random(0)


def with_real_ids(value: object, name: str, ids: dict[str, object]) -> object:
    if isinstance(value, dict):
        return {key: with_real_ids(each, key, ids) for key, each in value.items()}
    if isinstance(value, list):
        return [with_real_ids(each, name.removesuffix("s"), ids) for each in value]
    if isinstance(value, str) and name not in ids and _random.random() < 0.05:
        return f"{value}\0"  # Postgres cannot store it, and it is seldom drawn.
    # The fuzzer must never revoke the token that it calls with.
    wanted = name == "token_id" or (type(value) in (str, int) and _random.random() < 0.9)
    return ids.get(_ALIASES.get(name, name), value) if wanted else value


@schemathesis.hook
def before_call(_context: object, case: schemathesis.Case, _options: object) -> None:
    lab = json.loads(os.environ[_RECORDS])
    ids = lab["ids"] | lab["spares"].get(case.operation.label, {})
    case.path_parameters = with_real_ids(case.path_parameters, "", ids)
    if isinstance(case.body, dict) and "revision" in case.body:
        url = lab["url"] + case.path.format(**case.path_parameters)
        stored = httpx.get(url, headers=lab["headers"], trust_env=False)
        if stored.is_success and "revision" in stored.json():
            ids["revision"] = stored.json()["revision"]
    case.query = with_real_ids(case.query, "", ids)
    if case.media_type == "application/json":
        case.body = with_real_ids(case.body, "", ids)
    elif isinstance(case.body, dict) and "file" in case.body and _random.random() < 0.5:
        case.body["file"] = Path("glove.csv").read_bytes()
    if "upload-metadata" in case.headers and _random.random() < 0.5:
        case.headers["upload-metadata"] = "filename YS5jc3Y="


@schemathesis.hook
def after_call(_context: object, case: schemathesis.Case, response: schemathesis.Response) -> None:
    with Path(json.loads(os.environ[_RECORDS])["tally"]).open("a") as tally:
        print(case.operation.label, response.status_code, file=tally)


def main(options: list[str]) -> bool:
    from surehand.detector.synthetic.video import write_demo_video
    from surehand.glove.simulation import simulate_lab, write_csv
    from tests.support import services
    from tests.support.lab import Lab
    from tests.support.records import Records, operations

    with ExitStack() as running:
        folder, settings = Path(running.enter_context(tempfile.TemporaryDirectory())), {}
        if "--postgres" in options:
            options.remove("--postgres")
            running.callback((database := services.Postgres()).close)
            running.callback((broker := services.Redis()).stop)
            settings = {"database_url": database.new_database()}
            settings |= {"broker_url": broker.new_database()}
        lab = Lab(folder, "--no-worker", log_level="error", **settings)
        running.callback(lab.stop)
        write_csv(
            next(simulate_lab(subjects=3, sessions=1, seed=0)).recording, folder / "glove.csv"
        )
        write_demo_video(folder / "hands.mp4", seed=1, seconds=6)
        records = Records(lab, folder / "glove.csv", folder / "hands.mp4")

        records.trainee = lab.admin  # So that the token and the upload are the caller's own.
        routes = operations()
        ids = {name: getattr(records, name) for each in routes for name in each.parameters}
        ids["rubric_id"] = lab.admin.read(f"/tasks/{records.task_id}")["rubric"]["id"]
        analysis = lab.admin.read(f"/recordings/{records.recording_id}")["analysis"]
        ids["analysis_id"] = analysis["id"]
        spares = {
            f"DELETE {each.template}": {n: getattr(spare, n) for n in each.parameters}
            for each in routes
            if each.method == "DELETE" and (spare := records.spare(each))
        }
        header = f"Bearer {lab.admin.token}"
        told = {"url": lab.url, "headers": {"Authorization": header}, "ids": ids, "spares": spares}
        told["tally"] = str(tally := folder / "tally")
        environment = os.environ | {
            _RECORDS: json.dumps(told),
            "SCHEMATHESIS_HOOKS": __spec__.name,
            "PYTHONPATH": str(Path.cwd()),
            "NO_PROXY": "127.0.0.1",
        }
        command = [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{lab.url}/openapi.json"),
            *("--header", f"Authorization: {header}", "--checks=not_a_server_error"),
            *("--phases=coverage,fuzzing", "--max-examples=20", "--seed=0", "--warnings=off"),
            *("--suppress-health-check=all", "--request-timeout=60", *options),
        ]
        failed = [
            subprocess.run(command + stage, env=environment, cwd=folder, check=False).returncode
            for stage in _STAGES
        ]
        report(tally, lab.log)
    return not any(failed)


def report(tally: Path, log: Path) -> None:
    statuses = defaultdict(list)
    for line in tally.read_text().splitlines():
        operation, _, status = line.rpartition(" ")
        statuses[operation].append(int(status))
    every = [status for each in statuses.values() for status in each]
    if errors := sum(status >= 500 for status in every):
        print(log.read_text())
    print("Never succeeded:", *(name for name in statuses if min(statuses[name]) >= 300), sep="\n ")
    print(f"{len(statuses)} operations, {len(every)} requests, {errors} server errors")


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
