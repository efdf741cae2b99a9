"""Real workers, killed, stopped and cut off."""

import psutil
import pytest

from tests.services import wait_until


def start_refinement(client, video_file, cycles):
    session = client.add_session(client.add_subject(consent_training=True))
    video = client.upload(session, "videos", video_file)
    form = {"video_ids": [video["id"]], "cycles": cycles}
    return session, f"/refinements/{client.ok('POST', '/refinements', form)['id']}"


def ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_a_refinement_survives_kill_9_in_cycle_2_and_can_be_activated(new_lab, backend, video_file):
    lab = new_lab(lease_seconds=5, **backend())
    client = lab.educator
    session, path = start_refinement(client, video_file, cycles=2)

    def in_cycle_2():
        refinement = client.read(path)
        assert refinement["state"] != "failed", refinement
        return [cycle["stage"] for cycle in refinement["cycles"]] == ["done", "training"]

    wait_until(in_cycle_2, seconds=240)
    first_cycle = client.read(path)["cycles"][0]
    [worker] = lab.workers("training")
    orphans = worker.children(recursive=True)
    for process in (lab.server, worker):
        process.kill()
    wait_until(lambda: all(map(ended, orphans)), ignoring=psutil.NoSuchProcess)
    lab.start()
    assert client.read(path)["cycles"][1]["stage"] != "done"
    client.wait_for_jobs()

    refinement = client.read(path)
    assert refinement["state"] == "done"
    assert [(c["number"], c["stage"]) for c in refinement["cycles"]] == [(1, "done"), (2, "done")]
    assert refinement["cycles"][0] == first_cycle
    assert client.read("/detectors")["total"] == 3
    wait_until(lambda: not any((lab.data_dir / "refinements").iterdir()))

    def shown_detector():
        return client.read(f"/sessions/{session['id']}/report")["videos"][0]["tracking"]["detector"]

    starter, refined = refinement["base_detector"], first_cycle["detector"]
    choice = f"/cameras/{refinement['camera']['id']}/detector"
    camera = client.ok("PUT", choice, {"detector_id": refined["id"]})
    assert (camera["detector"], camera["next_detector"]) == (starter, refined)
    wait_until(lambda: shown_detector() == refined)
    assert client.ok("PUT", choice, {"detector_id": starter["id"]})["detector"] == starter
    assert shown_detector() == starter


def test_cancelling_ends_the_jobs_process_and_consent_is_asked_again(lab, video_file):
    session, path = start_refinement(lab.educator, video_file, cycles=1)
    [worker] = lab.workers("training")

    def job_processes():
        return [child for forker in worker.children() for child in forker.children()]

    [child] = wait_until(job_processes)
    job = f"/jobs/{lab.educator.read(path)['cycles'][0]['job']['id']}"
    lab.educator.ok("POST", f"{job}/cancel")
    wait_until(lambda: not child.is_running(), seconds=20)
    assert lab.educator.read(path)["state"] == "cancelled"

    withdrawal = {"subject_ids": [session["subject"]["id"]], "consent_training": False}
    lab.educator.ok("POST", "/subjects/consent", withdrawal)
    lab.educator.ok("POST", f"{job}/retry")
    assert "consent" in wait_until(lambda: lab.educator.read(job)["error"])
    video_ids = lab.educator.read(path)["video_ids"]
    assert lab.educator.post("/refinements", json={"video_ids": video_ids}).status_code == 409


def test_a_job_whose_message_was_lost_is_done_by_a_separate_worker(
    new_lab, postgres, redis, glove_file
):
    urls = {"database_url": postgres.new_database(), "broker_url": redis.new_database()}
    lab = new_lab("--no-worker", lease_seconds=3, **urls)
    before, during = lab.educator.add_session(), lab.educator.add_session()
    lab.educator.upload(before, "recordings", glove_file)
    redis.stop()
    try:
        lab.educator.upload(during, "recordings", glove_file)
    finally:
        redis.start()
    lab.run("worker", "--queue", "analysis")
    assert [lab.educator.report(s)["session"]["status"] for s in (before, during)] == ["ready"] * 2


@pytest.mark.timeout(120)
def test_a_job_that_hangs_is_ended_with_a_reason(new_lab, video_file):
    lab = new_lab(stall_seconds=2)
    _, path = start_refinement(lab.educator, video_file, cycles=1)
    [worker] = lab.workers("training")
    [child] = wait_until(lambda: [c for forker in worker.children() for c in forker.children()])
    child.suspend()
    assert "no progress" in wait_until(lambda: lab.educator.read(path)["cycles"][0]["job"]["error"])
    wait_until(lambda: not child.is_running())
