"""A real Surehand server with real workers, and a client for its API."""

import os
import re
import ssl
import subprocess
import sys
from base64 import b64encode
from functools import cached_property
from uuid import uuid4

import httpx
import psutil

from app.cli.options import model_cache
from tests.support.services import wait_until

PASSWORD = "a long enough password"
SUREHAND = [sys.executable, "-P", "-m", "app.cli"]
TUS = {"Tus-Resumable": "1.0.0"}
# Labs speak plain HTTP, and loading the authorities would take 25 ms for each client.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Client(httpx.Client):
    """Paths are under /api/v1. `ok` returns the JSON of a request that must succeed."""

    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {"X-Requested-With": "test"}
        options = {"timeout": 60, "trust_env": False, "verify": _NO_CERTIFICATES}
        super().__init__(base_url=f"{url}/api/v1", headers=headers, **options)
        self.token = token

    def ok(self, method, path, json=None, **options):
        response = self.request(method, path, json=json, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def read(self, path, **query):
        return self.ok("GET", path, params=query)

    def add_subject(self, **fields):
        return self.ok("POST", "/subjects", {"code": uuid4().hex[:8]} | fields)

    def add_task(self, **fields):
        return self.ok("POST", "/tasks", {"name": uuid4().hex[:8]} | fields)

    def add_session(self, subject=None, task=None, **fields):
        subject, task = subject or self.add_subject(), task or self.add_task()
        ids = {"subject_id": subject["id"], "task_id": task["id"]}
        return self.ok("POST", "/sessions", ids | fields)

    def edit(self, path, **changes):
        """Read a subject, task or session, and save it with these changes."""
        return self.ok("PUT", path, self.edit_form(path) | changes)

    def edit_form(self, path):
        row = self.read(path)
        if "subject" in row:
            row |= {"subject_id": row.pop("subject")["id"], "task_id": row.pop("task")["id"]}
        if "rubric" in row:
            row["rubric"] = row["rubric"]["content"]
        read_only = {"id", "status", "self_recorded", "example_session_id"}
        return {k: v for k, v in row.items() if k not in read_only}

    def rate(self, session, points, *, critical=False):
        form = self.rating_form(session, points, critical=critical)
        return self.ok("PUT", f"/sessions/{session['id']}/rating", form)

    def rating_form(self, session, points, *, critical=False):
        """Give each item these points, or spread a total that is above 5 over the items."""
        rubric = self.read(f"/tasks/{session['task']['id']}")["rubric"]
        items, checklist, errors = map(len, rubric["content"].values())
        return {
            "rubric_id": rubric["id"],
            "points": [points if points <= 5 else (points + i) // items for i in range(items)],
            "checklist": [True] * checklist,
            "critical_errors": [critical] + [False] * (errors - 1),
        }

    def upload(self, session, kind, path, name=None, **query):
        """Upload to a session's "recordings" or "videos"."""
        files = {"file": (name or path.name, path.read_bytes())}
        return self.ok("POST", f"/sessions/{session['id']}/{kind}", files=files, params=query)

    def begin_upload(self, name, size):
        metadata = f"filetype,filename {b64encode(name.encode()).decode()}"
        headers = TUS | {"Upload-Length": str(size), "Upload-Metadata": metadata}
        return self.post("/uploads", headers=headers)

    def finished_upload(self, name, content):
        """Its id."""
        upload_id = upload_id_of(self.begin_upload(name, len(content)))
        self.continue_upload(upload_id, 0, content).raise_for_status()
        return upload_id

    def continue_upload(self, upload_id, offset, content):
        headers = TUS | {"Upload-Offset": str(offset)}
        return self.patch(f"/uploads/{upload_id}", headers=headers, content=content)

    def ask_offset(self, upload_id):
        return self.head(f"/uploads/{upload_id}", headers=TUS)

    def attach(self, session, kind, upload_id):
        path = f"/sessions/{session['id']}/{kind}/from-upload"
        return self.post(path, json={"upload_id": upload_id})

    def report(self, session):
        """The report, once no work on it is left."""
        path = f"/sessions/{session['id']}"
        wait_until(lambda: self.read(path)["status"] != "working")
        return self.read(f"{path}/report")

    def wait_for_jobs(self, seconds=240):
        live = {"state": ["queued", "running"], "limit": 1}
        wait_until(lambda: not self.read("/jobs", **live)["total"], seconds=seconds)


def upload_id_of(begun):
    return begun.raise_for_status().headers["Location"].rpartition("/")[2]


def variables(**settings):
    return {f"SUREHAND_{name.upper()}": str(value) for name, value in settings.items()}


class Lab:
    def __init__(self, folder, *options, command=SUREHAND, **settings):
        self.data_dir = folder / "data"
        self.log = folder / "server.log"
        self.options, self.command = options, command
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("SUREHAND_")}
        self.environment |= variables(
            **{"data_dir": self.data_dir, "cache_dir": model_cache()} | settings
        )
        self.processes = []
        self.port = 0
        try:
            self.start()
        except BaseException:
            self.stop()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def variables(self):
        return {k: v for k, v in self.environment.items() if k.startswith("SUREHAND_")}

    def run(self, *arguments):
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                env=self.environment,
                cwd=self.log.parent,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def start(self):
        """Start the server, on the same port if it has run before."""
        self.server = self.run("serve", "--port", str(self.port), *self.options)
        self.url = self.printed(r"Surehand is at (http://[\d.:]+)")
        self.port = httpx.URL(self.url).port
        with Client(self.url) as nobody:
            wait_until(lambda: nobody.read("/health"), ignoring=httpx.TransportError)

    def printed(self, pattern):
        def search():
            assert self.server.poll() is None, self.log.read_text()
            return re.findall(pattern, self.log.read_text())

        return wait_until(search)[-1]

    def stop(self):
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.wait(30)
        self.processes.clear()

    def workers(self, queue):
        """This lab's worker processes for a queue."""
        running = [psutil.Process(each.pid) for each in self.processes if each.poll() is None]
        return [c for each in running for c in each.children() if c.cmdline()[-1:] == [queue]]

    def job_processes(self, queue):
        """The children in which jobs run. Each is forked by a process of its worker's."""
        forkers = [forker for worker in self.workers(queue) for forker in worker.children()]
        return [child for forker in forkers for child in forker.children()]

    @property
    def setup_link(self):
        return self.printed(r"Create the first admin: (\S+)")

    @cached_property
    def admin(self):
        """The first admin, admin@example.org, through an API token."""
        form = {"name": "Admin", "email": "admin@example.org", "password": PASSWORD}
        return self._enter("/auth/set-up", form | {"secret": self.setup_link.split("#")[1]})

    @cached_property
    def educator(self):
        return self.invite("educator", email="educator@example.org")

    def invite(self, role, subject=None, email=None):
        """A client for a new account, whose password is PASSWORD."""
        email = email or f"{uuid4().hex[:8]}@example.org"
        form = {"email": email, "name": role.title(), "role": role}
        link = self.admin.ok("POST", "/accounts", form | {"subject_id": subject and subject["id"]})
        secret = link["url"].split("#")[1]
        return self._enter("/auth/choose-password", {"secret": secret, "password": PASSWORD})

    def sign_in(self, email):
        return self._enter("/auth/sign-in", {"email": email, "password": PASSWORD})

    def _enter(self, path, form):
        with Client(self.url) as browser:
            account = browser.ok("POST", path, form)
            client = Client(self.url, browser.ok("POST", "/tokens", {"name": "tests"})["token"])
        client.account = account
        return client
