"""Watch a full run for connections: python -m benchmarks.no_connections BACKBONE [--postgres]

It runs in a network namespace that has only loopback, with a new user's home folder and
variables, while strace follows the server, its workers and their children. It needs Linux,
strace, ip and Chromium, and root for --postgres.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from surehand.detector.synthetic.video import write_demo_video
from surehand.glove.simulation import simulate_lab, write_csv
from tests.browser.actions import sign_in_as
from tests.support import services
from tests.support.lab import SUREHAND, Lab

STRACE = ["strace", "-D", "-f", "--seccomp-bpf", "-e", "connect,sendto,sendmsg,sendmmsg"]
PAGES = ["dashboard", "upload", "subjects", "skill-models", "figures", "detectors", "api-docs"]


def work_through(lab: Lab, folder: Path) -> list[str]:
    """Returns the pages of what it made."""
    educator, task = lab.educator, lab.educator.add_task()
    for number, simulated in enumerate(simulate_lab(subjects=12, sessions=1, seed=0)):
        subject = educator.add_subject(level=simulated.level, consent_training=True)
        session = educator.add_session(subject, task)
        write_csv(simulated.recording, glove := folder / f"{number}.csv")
        educator.upload(session, "recordings", glove)
    write_demo_video(clip := folder / "hands.mp4", seed=1, seconds=6)
    video = educator.upload(session, "videos", clip)
    educator.wait_for_jobs(1800)
    model = educator.ok("POST", "/skill-models", {"task_id": task["id"]})
    educator.ok("POST", f"/videos/{video['id']}/annotated")
    refinement = educator.ok("POST", "/refinements", {"video_ids": [video["id"]], "cycles": 1})
    educator.wait_for_jobs(3600)
    assert educator.get(f"/subjects/{subject['id']}/summary.pdf").content.startswith(b"%PDF")
    assert educator.get("/exports/research.xlsx").is_success
    jobs = educator.read("/jobs", limit=500)["items"]
    assert {job["state"] for job in jobs} == {"done"}, [job["error"] for job in jobs]
    print("Jobs done:", dict(Counter(job["kind"] for job in jobs)))
    return [
        *(f"sessions/{session['id']}", f"subjects/{subject['id']}"),
        *(f"skill-models/{model['id']}", f"refinements/{refinement['id']}"),
    ]


def asked_of_others(lab: Lab, pages: list[str]) -> list[str]:
    """What the pages asked for elsewhere, or would have without their security policy."""
    asked: list[str] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_context(bypass_csp=True).new_page()
        page.set_default_timeout(120_000)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(lab.url)
        sign_in_as(page, lab.educator.account["email"])
        page.get_by_role("link", name="My account").wait_for()
        for path in pages:
            page.goto(f"{lab.url}/{path}")
            page.get_by_role("heading", level=1).first.wait_for()
            page.wait_for_timeout(2000)
    print(f"{len(pages)} pages made {len(asked)} requests")
    return [url for url in asked if not url.startswith((f"{lab.url}/", "data:", "blob:"))]


def watch(backbone: Path, folder: Path, *, postgres: bool) -> list[str]:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    trace, settings, own = folder / "trace", {"teacher_backbone": backbone}, set()
    with ExitStack() as running:
        if postgres:
            running.callback((database := services.Postgres()).close)
            running.callback((broker := services.Redis()).stop)
            settings |= {"database_url": database.new_database()}
            settings |= {"broker_url": broker.new_database()}
            own = {f"127.0.0.1:{each.port}" for each in (database, broker)}
        lab = Lab(folder, command=[*STRACE, "-o", trace, *SUREHAND], **settings)
        running.callback(lab.stop)
        strangers = asked_of_others(lab, PAGES + work_through(lab, folder))
    calls = trace.read_text()
    addresses = re.findall(r'sin6?_port=htons\((\d+)\).*?"([^"]*)"', calls)
    reached = Counter(f"{host}:{port}" for port, host in addresses)
    print(f"{len(set(re.findall(r'(?m)^[0-9]+', calls)))} processes and threads followed")
    print(f"Their own services: {sum(reached[each] for each in own)} connections")
    print("Local sockets:", sorted(set(re.findall(r'sun_path=@?"([^"]*)"', calls))))
    return strangers + sorted(set(reached) - own)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("backbone", type=Path, help="The teacher's model.safetensors")
    options.add_argument("--postgres", action="store_true", help="With Postgres and Redis")
    options.add_argument("--inside", type=Path, help=argparse.SUPPRESS)
    given = options.parse_args()
    if given.inside:
        strangers = watch(given.backbone.absolute(), given.inside, postgres=given.postgres)
        print("Anywhere else:", strangers or "none")
        sys.exit(bool(strangers))
    with tempfile.TemporaryDirectory() as home:
        # Several libraries keep quiet if they see CI's variables, or an earlier opt-out's file.
        environment = {"PATH": os.environ["PATH"], "HOME": home, "PYTHONPATH": str(Path.cwd())}
        unshare = ["unshare", "--net", *(["--map-root-user"] if os.geteuid() else [])]
        command = [*unshare, sys.executable, "-m", __spec__.name, *sys.argv[1:], "--inside", home]
        sys.exit(subprocess.run(command, env=environment, check=False).returncode)


if __name__ == "__main__":
    main()
