"""People who go on using a lab while it is broken, and try again when it refuses."""

import hashlib
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

import httpx

from tests.support.lab import Client, upload_id_of

_MOST_LIVE_JOBS = 6
_PATIENCE_SECONDS = 180


@dataclass(frozen=True)
class Receipt:
    """The server's word that it has a file."""

    kind: str
    id: str
    sha256: str


class Traffic:
    def __init__(
        self, client: Client, gloves: Sequence[Path], video: Path | None, *, seed: int
    ) -> None:
        self.receipts: list[Receipt] = []
        self.replies: Counter[str] = Counter()
        self.retries = 0
        self._client, self._gloves, self._video, self._seed = client, gloves, video, seed
        self._subject, self._task = client.add_subject(consent_training=True), client.add_task()
        self._resting, self._cue = False, threading.Semaphore(0)
        self._stop, self._looking = threading.Event(), threading.Lock()

    @contextmanager
    def flowing(self) -> Iterator[None]:
        """What has been begun is finished before this ends."""
        turns = [self._send_glove, self._send_on_cue]
        turns += [self._send_video, self._refine] if self._video else []
        with ThreadPoolExecutor(len(turns)) as pool:
            people = [pool.submit(self._repeat, turn, n) for n, turn in enumerate(turns)]
            try:
                yield
            finally:
                self._stop.set()
            for person in people:
                person.result()

    @contextmanager
    def resting(self) -> Iterator[None]:
        self._resting = True
        yield
        self._resting = False

    def cue_an_upload(self) -> None:
        """However many jobs wait, so that a fault meets an upload on a slow machine too."""
        self._cue.release()

    def unfinished_jobs(self) -> list[dict[str, Any]]:
        """One that has given up after three interruptions is tried again, as their user would."""
        with self._looking:
            jobs = self.read("/jobs", state=["queued", "running", "failed", "cancelled"])["items"]
            for job in (job for job in jobs if job["state"] == "failed"):
                assert "cut short" in job["error"], f"{job['kind']} failed: {job['error']}"
                self.retries += 1
                self._try(partial(self._client.post, f"/jobs/{job['id']}/retry"))
        return jobs

    def read(self, path: str, **query: object) -> Any:  # noqa: ANN401
        return self._insist(lambda: self._client.get(path, params=query)).json()

    def _repeat(self, turn: Callable[[Random], None], number: int) -> None:
        chance = Random(f"{self._seed} {number}")
        while not self._stop.wait(chance.uniform(0.2, 1)):
            if not self._resting:
                turn(chance)

    def _send_glove(self, chance: Random) -> None:
        if len(self.unfinished_jobs()) < _MOST_LIVE_JOBS:
            self._send("recordings", chance.choice(self._gloves), chance)
        else:
            self._stop.wait(1)

    def _send_on_cue(self, chance: Random) -> None:
        while self._cue.acquire(timeout=1):
            self._send("recordings", chance.choice(self._gloves), chance)

    def _send_video(self, chance: Random) -> None:
        if not self._under_way("track_video", "copy_video"):
            self._send("videos", self._video, chance)
        self._stop.wait(15)

    def _refine(self, _chance: Random) -> None:
        videos = [receipt.id for receipt in self.receipts if receipt.kind == "videos"]
        if videos and not self._under_way("refine_cycle"):
            form = {"video_ids": videos[:1], "cycles": 2}
            self._try(lambda: self._client.post("/refinements", json=form))
        self._stop.wait(5)

    def _under_way(self, *kinds: str) -> bool:
        return any(job["kind"] in kinds for job in self.unfinished_jobs())

    def _send(self, kind: str, path: Path, chance: Random) -> None:
        content = path.read_bytes()
        ids = {"subject_id": self._subject["id"], "task_id": self._task["id"]}
        session = self._create("/sessions", json=ids)
        if chance.random() < 0.5:
            files = {"file": (path.name, content)}
            made = self._create(f"/sessions/{session['id']}/{kind}", files=files)
        else:
            upload_id = self._send_in_parts(path.name, content)
            made = self._insist(lambda: self._client.attach(session, kind, upload_id)).json()
        self.receipts.append(Receipt(kind, made["id"], hashlib.sha256(content).hexdigest()))

    def _send_in_parts(self, name: str, content: bytes) -> str:
        client, part = self._client, len(content) // 4 + 1
        upload_id = upload_id_of(self._insist(lambda: client.begin_upload(name, len(content))))

        def send_next() -> httpx.Response:
            if not (asked := client.ask_offset(upload_id)).is_success:
                return asked
            offset = int(asked.headers["Upload-Offset"])
            return client.continue_upload(upload_id, offset, content[offset : offset + part])

        while int(self._insist(send_next).headers["Upload-Offset"]) < len(content):
            time.sleep(0.05)
        return upload_id

    def _create(self, path: str, **body: object) -> dict[str, Any]:
        once = {"Idempotency-Key": uuid4().hex}
        return self._insist(lambda: self._client.post(path, headers=once, **body)).json()

    def _insist(self, request: Callable[[], httpx.Response]) -> httpx.Response:
        until = time.monotonic() + _PATIENCE_SECONDS
        while (reply := self._try(request)) is None or not reply.is_success:
            assert time.monotonic() < until, f"The lab did not recover: {reply and reply.text}"
            time.sleep(0.3)
        return reply

    def _try(self, request: Callable[[], httpx.Response]) -> httpx.Response | None:
        try:
            reply = request()
        except httpx.TransportError:
            self.replies["none"] += 1
            return None
        self.replies["2xx" if reply.is_success else str(reply.status_code)] += 1
        return reply
