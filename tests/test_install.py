"""The package as a user gets it: built from git, and run far from the checkout."""

import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.lab import Client
from tests.support.services import wait_until

pytestmark = [pytest.mark.install, pytest.mark.timeout(900)]


def test_the_installed_demo_serves_its_pages_and_produces_a_report(new_lab, tmp_path, monkeypatch):
    source = f"git+{Path(__file__).parents[1].as_uri()}"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path, source]
    subprocess.run(install, check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert (tmp_path / "app/migrations/env.py").exists()

    lab = new_lab("--demo", command=[tmp_path / "bin/surehand"])
    page = httpx.get(f"{lab.url}/sessions/any", headers={"Accept": "text/html"}, trust_env=False)
    script = re.findall(r'src="/(assets/[^"]+\.js)"', page.text)[0]
    served = httpx.get(f"{lab.url}/{script}", trust_env=False)
    assert served.content == (tmp_path / "app/static" / script).read_bytes()
    assert (tmp_path / "app/static/assets/licences.txt").exists()

    educator = Client(lab.url, lab.printed(r"API token: (\S+)"))
    educator.wait_for_jobs(seconds=600)
    assert educator.read("/about")["simulated"]
    assert educator.read("/subjects")["total"] == 18
    assert not educator.read("/jobs", state="failed")["items"]

    trainee = Client(lab.url)
    trainee.ok("POST", "/auth/demo", {"secret": lab.printed(r"as the trainee: \S+#(\S+)")})
    report = trainee.report(wait_until(lambda: trainee.read("/sessions")["items"])[0])
    assert report["skill"]["score"]["held_out"]
    assert len(report["recordings"][0]["analysis"]["repetitions"]) == 10
    assert all(
        hand["share"] > 0.9 for hand in report["videos"][0]["tracking"]["result"]["coverage"]
    )
