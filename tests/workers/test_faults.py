"""A slice of benchmarks/faults, under glove uploads."""

from contextlib import ExitStack

import pytest

from benchmarks.faults.site import MountRefusedError, running_site
from benchmarks.faults.trial import draw_plan, run_trial


@pytest.fixture
def new_site():
    with ExitStack() as stack:

        def start(**options):
            site = stack.enter_context(running_site(lease_seconds=2, **options))
            stack.callback(lambda: print(site.lab.log.read_text()))
            return site

        yield start


def test_no_fault_loses_an_upload_doubles_a_result_or_strands_a_job(new_site, glove_file):
    site = new_site(on_postgres=True, own_disk=False)
    findings = run_trial(site, [glove_file], None, plan=draw_plan(site, 5, seed=0), seed=0)
    assert findings.complaints == []
    assert len(findings.faults) == 5
    assert findings.traffic.receipts


def test_a_full_disk_is_named_and_work_goes_on_when_there_is_room(new_site, glove_file):
    try:
        site = new_site(on_postgres=False)
    except MountRefusedError as refusal:
        pytest.skip(f"No disk can be mounted: {refusal}")
    findings = run_trial(site, [glove_file], None, plan=[site.fill_disk], seed=0)
    assert findings.complaints == []
    assert findings.traffic.retries == 0
    with site.full_disk():
        upload = site.lab.educator.begin_upload("a.csv", 1)
    assert upload.status_code == 507
    assert "no room for a.csv" in upload.json()["detail"]
