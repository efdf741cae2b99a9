"""Importing a roster of people who are all new."""

import re
from pathlib import Path

from benchmarks.speed.bench import API, Bench


def measure(bench: Bench) -> None:
    api = bench.api
    for people in bench.sizes(100, "people"):
        files = {"file": ("roster.csv", _write_roster(bench, people).read_bytes())}
        with bench.timing("Roster preview and import", API):
            seen = {"fingerprint": api.ok("POST", "/roster/preview", files=files)["fingerprint"]}
            assert api.ok("POST", "/roster/import", files=files, params=seen)["new"] == people
        file = _write_roster(bench, people)
        with bench.timing_page("Roster preview and import", "/subjects/import") as page:
            page.get_by_label("Roster file").set_input_files(file)
            with page.expect_response("**/roster/import?*") as imported:
                page.locator("button", has_text=re.compile(r"Import [\d,]+ people")).click()
            assert imported.value.ok


def _write_roster(bench: Bench, people: int) -> Path:
    path = bench.new_path(".csv")
    codes = (f"{path.stem}-{number}" for number in range(people))
    rows = (f"{code},Resident {code},{code}@example.org,Year 1,novice" for code in codes)
    path.write_text("\n".join(["ID,Name,Email,Cohort,Level", *rows]))
    return path
