"""Real workers, killed, stopped and cut off."""

import os

import psutil
import psycopg

from benchmarks.redis_restarts import restart_while_jobs_run
from tests.support.commands import operate
from tests.support.services import Redis, wait_until


def start_refinement(client, footage, cycles):
    session = client.add_session(client.add_subject(consent_training=True))
    video = client.upload(session, "videos", footage)
    form = {"video_ids": [video["id"]], "cycles": cycles}
    return session, f"/refinements/{client.ok('POST', '/refinements', form)['id']}"


def ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def test_a_refinement_survives_kill_9_in_cycle_2_and_can_be_activated(new_lab, footage):
    lab = new_lab(lease_seconds=5, teacher_backbone=__file__)  # No teacher, which is slow.
    client = lab.educator
    session, path = start_refinement(client, footage, cycles=2)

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


def test_cancelling_ends_the_jobs_process_and_consent_is_asked_again(lab, footage):
    session, path = start_refinement(lab.educator, footage, cycles=1)
    job = f"/jobs/{lab.educator.read(path)['cycles'][0]['job']['id']}"
    # Before its first job, a worker forks a process that is no job's.
    wait_until(lambda: lab.educator.read(job)["state"] == "running")
    [child] = wait_until(lambda: lab.job_processes("training"))
    lab.educator.ok("POST", f"{job}/cancel")
    wait_until(lambda: not child.is_running(), seconds=20)
    assert lab.educator.read(path)["state"] == "cancelled"

    withdrawal = {"subject_ids": [session["subject"]["id"]], "consent_training": False}
    lab.educator.ok("POST", "/subjects/consent", withdrawal)
    lab.educator.ok("POST", f"{job}/retry")
    assert "consent" in wait_until(lambda: lab.educator.read(job)["error"])
    video_ids = lab.educator.read(path)["video_ids"]
    assert lab.educator.post("/refinements", json={"video_ids": video_ids}).status_code == 409


def queue_a_reading(lab, glove_file):
    """In a lab with no worker yet. Returns the path of its job."""
    lab.educator.upload(lab.educator.add_session(), "recordings", glove_file)
    [job] = [job for job in lab.educator.read("/jobs")["items"] if job["kind"] == "read_recording"]
    return f"/jobs/{job['id']}"


def test_a_job_that_hangs_is_ended_with_a_reason(new_lab, glove_file):
    lab = new_lab("--no-worker", stall_seconds=2)
    job = queue_a_reading(lab, glove_file)
    # A pipe that nobody writes to never opens, like a file on a server that has gone.
    [stored] = lab.data_dir.glob("files/*/*")
    stored.unlink()
    os.mkfifo(stored)
    lab.run("worker", "--queue", "analysis")
    assert "no progress" in wait_until(lambda: lab.educator.read(job)["error"])
    wait_until(lambda: not lab.job_processes("analysis"), ignoring=psutil.NoSuchProcess)


def test_a_job_that_hangs_while_it_holds_its_own_row_is_ended_too(new_lab, postgres, glove_file):
    url = postgres.new_database()
    lab = new_lab("--no-worker", stall_seconds=8, database_url=url)
    job = queue_a_reading(lab, glove_file)
    with psycopg.connect(url) as holder:
        # The job locks its own row and then saves its analysis, which is where this stops it.
        holder.execute("LOCK recording_analysis IN SHARE MODE")
        lab.run("worker", "--queue", "analysis")
        waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'relation' AND NOT granted"
        wait_until(lambda: holder.execute(waiting).fetchone())
        [child] = lab.job_processes("analysis")
        child.suspend()
    assert "no progress" in wait_until(lambda: lab.educator.read(job)["error"], seconds=40)
    wait_until(lambda: not child.is_running())


def test_a_worker_outlives_redis_restarts_and_its_check_passes_only_while_it_runs(
    new_lab, glove_file
):
    broker = Redis()
    try:
        lab = new_lab(
            "--no-worker", broker_url=broker.new_database(), lease_seconds=2, analysis_jobs=1
        )

        def check(queue):
            return operate("worker", "--check", "--queue", queue, env=lab.environment)

        assert "No analysis worker" in check("analysis").stderr
        supervisor = lab.run("worker", "--queue", "analysis")
        [worker] = wait_until(lambda: lab.workers("analysis"))
        for _ in range(2):
            restart_while_jobs_run(lab, broker, glove_file)
        assert lab.workers("analysis") == [worker]
        assert [check(queue).returncode for queue in ("analysis", "training")] == [0, 2]
        supervisor.terminate()
        supervisor.wait()
        assert check("analysis").returncode == 2
    finally:
        broker.stop()
