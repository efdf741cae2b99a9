"""Restart Redis ten times under a busy worker: python -m benchmarks.redis_restarts"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from surehand.glove import simulate_lab, write_csv
from tests.support.lab import Lab
from tests.support.services import Redis, wait_until


def restart_while_jobs_run(lab: Lab, broker: Redis, glove_file: Path) -> None:
    """Returns once every job has been done, which a deaf worker never achieves."""
    sessions = [lab.educator.add_session() for _ in range(4)]
    for session in sessions:
        lab.educator.upload(session, "recordings", glove_file)
    # A message is acknowledged within two seconds of its job's start, which is now in the outage.
    broker.stop()
    wait_until(lambda: not lab.educator.read("/jobs", state="running")["total"])
    time.sleep(2.5)
    broker.start()
    assert {lab.educator.report(each)["session"]["status"] for each in sessions} == {"ready"}


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        [simulated] = simulate_lab(subjects=1, sessions=1, seed=0)
        write_csv(simulated.recording, file := folder / "glove.csv")
        stack.callback((broker := Redis()).stop)
        lab = Lab(folder, broker_url=broker.new_database(), lease_seconds=2, analysis_jobs=1)
        stack.callback(lab.stop)
        workers = wait_until(lambda: lab.workers("analysis"))
        for number in range(1, 11):
            started = time.perf_counter()
            restart_while_jobs_run(lab, broker, file)
            print(f"Restart {number}: done in {time.perf_counter() - started:.1f} s", flush=True)
        assert lab.workers("analysis") == workers
        print("One worker process did every job.")


if __name__ == "__main__":
    main()
