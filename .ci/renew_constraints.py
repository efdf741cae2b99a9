"""Pin the newest versions that pyproject.toml allows. `make constraints` runs this."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
HEADER = """\
# The versions that Surehand is tested with, on Linux and Python 3.11, and those that build it.
# `make constraints` renews this file and runs the tests. Do not edit it.
"""


def requirements() -> list[str]:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    # hatchling asks for editables only once an editable build has begun.
    building = [*settings["build-system"]["requires"], "editables"]
    return [*building, *project["dependencies"], *project["optional-dependencies"]["dev"]]


def newest(wanted: list[str]) -> dict[str, str]:
    command = [sys.executable, "-m", "pip", "install", "--quiet", "--dry-run", "--ignore-installed"]
    report = subprocess.check_output([*command, "--report", "-", *wanted])
    packages = (each["metadata"] for each in json.loads(report)["install"])
    # Without a local part such as +cpu, a pin fits every build of that version.
    return {
        re.sub(r"[-_.]+", "-", each["name"]).lower(): each["version"].partition("+")[0]
        for each in packages
    }


if __name__ == "__main__":
    pins = (f"{name}=={version}\n" for name, version in sorted(newest(requirements()).items()))
    (ROOT / "constraints.txt").write_text(HEADER + "".join(pins))
