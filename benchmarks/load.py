"""Pages' response times while a class uploads and a refinement runs: python -m benchmarks.load

Each trainee has a page open, with its event stream, and sends one video as the pages do. The video
is a short simulated clip, padded to the size of a minute from a phone.
"""

import hashlib
import multiprocessing
import os
import statistics
import struct
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle
from pathlib import Path
from typing import Annotated, Any

import httpx
import psutil
import typer

from surehand.detector.synthetic.video import write_demo_video
from surehand.glove.simulation import simulate_lab, write_csv
from tests.support.lab import Client, Lab, upload_id_of
from tests.support.services import Postgres, Redis, wait_until

_PAGES_PART, _PACKET = 16_000_000, 250_000
_LIMIT_MS = 300

Trainee = tuple[str, dict[str, Any]]
"""An API token, and the session to add to."""


def main(
    uploads: int = 60,
    megabytes: Annotated[int, typer.Option(help="The size of each upload.")] = 100,
    gigabits: Annotated[float, typer.Option(help="The network that the uploads share.")] = 1,
    database: Annotated[list[str] | None, typer.Option(help="sqlite, postgres, or both.")] = None,
) -> None:
    passed = True
    for name in database or ["sqlite", "postgres"]:
        with ExitStack() as stack:
            folder, urls = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
            if name == "postgres":
                stack.callback((postgres := Postgres()).close)
                stack.callback((redis := Redis()).stop)
                urls = {"database_url": postgres.new_database(), "broker_url": redis.new_database()}
            stack.callback((lab := Lab(folder, **urls)).stop)
            print(f"\n{name}: {uploads} uploads of {megabytes} MB over {gigabits:g} Gbit/s")
            passed &= _measure(lab, uploads, megabytes * 10**6, gigabits * 10**9 / 8 / uploads)
    raise typer.Exit(0 if passed else 1)


def _measure(lab: Lab, uploads: int, size: int, bytes_a_second: float) -> bool:
    educator, clip, glove = lab.educator, lab.log.with_name("a.mp4"), lab.log.with_name("a.csv")
    write_demo_video(clip, seed=1, seconds=6)
    write_csv(next(simulate_lab(subjects=1, sessions=1, seed=0)).recording, glove)
    task = educator.add_task()
    shown = educator.add_session(educator.add_subject(consent_training=True), task)
    educator.upload(shown, "recordings", glove)
    form = {"video_ids": [educator.upload(shown, "videos", clip)["id"]], "cycles": 50}
    trainees = [_enrol(lab, task) for _ in range(uploads)]
    educator.report(shown)
    refinement = f"/refinements/{educator.ok('POST', '/refinements', form)['id']}"
    wait_until(lambda: educator.read(refinement)["cycles"][0]["job"]["progress"], seconds=600)

    pages = {
        "The list of sessions": "/sessions",
        "A report": f"/sessions/{shown['id']}/report",
        "The list of subjects": "/subjects",
        "The dashboard": "/dashboard",
        "The list of jobs": "/jobs",
        "The refinement": refinement,
    }
    times, server = defaultdict(list), psutil.Process(lab.server.pid)
    spent = sum(server.cpu_times()[:2])
    # Another process, so that the senders' threads do not delay the one that holds the stopwatch.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        elsewhere.submit(os.nice, 5).result()  # They stand for other machines.
        sending = elsewhere.submit(_send_all, lab.url, trainees, clip, size, bytes_a_second)
        for name, path in cycle(pages.items()):
            if sending.done():
                break
            started = time.perf_counter()
            educator.read(path)
            times[name].append(1000 * (time.perf_counter() - started))
            time.sleep(0.05)
        print(f"All arrived, with the right checksums, in {sending.result():.0f} s.")
    print(f"The server used {sum(server.cpu_times()[:2]) - spent:.0f} s of processor time.")
    assert educator.read(refinement)["state"] in {"queued", "running"}

    times["All"] = [each for some in times.values() for each in some]
    print(f"{'ms':24} requests  median    95th  slowest")
    for name, some in times.items():
        figures = statistics.median(some), _percentile_95(some), max(some)
        print(f"{name:24} {len(some):8}" + "".join(f"{each:8.0f}" for each in figures))
    return _percentile_95(times["All"]) < _LIMIT_MS


def _percentile_95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def _enrol(lab: Lab, task: dict[str, Any]) -> Trainee:
    subject = lab.educator.add_subject()
    trainee = lab.invite("trainee", subject)
    return trainee.token, trainee.add_session(subject, task, kind="practice")


def _send_all(url: str, trainees: list[Trainee], clip: Path, size: int, rate: float) -> float:
    padding = size - clip.stat().st_size
    content = clip.read_bytes() + struct.pack(">I4s", padding, b"free") + os.urandom(padding - 8)
    checksum = hashlib.sha256(content).hexdigest()
    clients = [Client(url, token) for token, _ in trainees]
    for client in clients:
        threading.Thread(target=_listen, args=(client,), daemon=True).start()
    started = time.monotonic()

    def paced(start: int) -> Iterator[bytes]:
        for offset in range(start, min(start + _PAGES_PART, size), _PACKET):
            time.sleep(max(0, started + offset / rate - time.monotonic()))
            yield content[offset : offset + _PACKET]

    def send(client: Client, trainee: Trainee) -> None:
        upload = upload_id_of(client.begin_upload("IMG_0001.MP4", size))
        for offset in range(0, size, _PAGES_PART):
            client.continue_upload(upload, offset, paced(offset)).raise_for_status()
        video = client.attach(trainee[1], "videos", upload).raise_for_status().json()
        assert video["sha256"] == checksum

    with ThreadPoolExecutor(len(clients)) as pool:
        list(pool.map(send, clients, trainees))
    return time.monotonic() - started


def _listen(client: Client) -> None:
    with suppress(httpx.TransportError), client.stream("GET", "/events") as events:
        for _ in events.iter_lines():
            pass


if __name__ == "__main__":
    typer.run(main)
