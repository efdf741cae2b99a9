"""pyproject.toml's bounds and the tested versions in constraints.txt agree."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text())
REQUIREMENTS = [
    Requirement(line)
    for lines in (
        SETTINGS["build-system"]["requires"],
        SETTINGS["project"]["dependencies"],
        *SETTINGS["project"]["optional-dependencies"].values(),
    )
    for line in lines
]
PINS = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if line[:1] != "#"]


def test_the_constraints_are_exact_versions_with_no_address_or_path():
    assert [pin for pin in PINS if not re.fullmatch(r"[a-z0-9-]+==\d[\w.]*", pin)] == []


def test_every_dependency_has_a_lower_bound():
    unbounded = [
        each.name for each in REQUIREMENTS if ">=" not in {s.operator for s in each.specifier}
    ]
    assert unbounded == []


def test_every_dependency_is_pinned_within_its_bounds():
    versions = dict(pin.split("==") for pin in PINS)
    for each in REQUIREMENTS:
        version = versions.get(canonicalize_name(each.name))
        assert version, f"{each.name} has no pin. Run `make constraints`."
        assert version in each.specifier, f"{each} excludes {version}. Run `make constraints`."
