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


def test_a_refinement_survives_kill_9_in_cycle_2_and_can_be_activated(new_lab, video_file):
    lab = new_lab(lease_seconds=5)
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
    [child] = wait_until(lambda: lab.job_processes("training"))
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


@pytest.mark.timeout(120)
def test_a_job_that_hangs_is_ended_with_a_reason(new_lab, video_file):
    lab = new_lab(stall_seconds=2)
    _, path = start_refinement(lab.educator, video_file, cycles=1)
    [child] = wait_until(lambda: lab.job_processes("training"))
    child.suspend()
    assert "no progress" in wait_until(lambda: lab.educator.read(path)["cycles"][0]["job"]["error"])
    wait_until(lambda: not child.is_running())


def test_a_worker_that_hears_of_no_waiting_job_is_replaced(new_lab, redis, glove_file):
    lab = new_lab("--no-worker", lease_seconds=1)
    session = lab.educator.add_session()
    lab.educator.upload(session, "recordings", glove_file)
    lab.environment["SUREHAND_BROKER_URL"] = redis.new_database()  # Where nothing is announced.
    lab.run("worker", "--queue", "analysis")
    assert lab.printed(r"broker is silent[\s\S]*starting another")
