"""A real record for each kind of id in the API's paths, made when first asked for."""

import copy
import io
import os
import re
from base64 import b64encode
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from unittest.mock import patch
from uuid import UUID, uuid4

import httpx
from PIL import Image

import app.main  # noqa: F401
from app.assessment.skill.models import SkillModel
from app.core.database import engine, transaction
from app.core.jobs import service as jobs
from app.core.queries import add
from app.core.settings import settings
from app.training.refinements.models import CycleStill
from app.training.review.models import ReviewFrame
from app.video.frames import keep_picture
from app.video.models import Video

TUS = {"Tus-Resumable": "1.0.0", "Upload-Metadata": f"filename {b64encode(b'a.csv').decode()}"}


class Operation(NamedTuple):
    name: str
    method: str
    template: str

    @property
    def parameters(self):
        return re.findall(r"{(\w+)}", self.template)


def operations_of(lab):
    paths = httpx.get(f"{lab.url}/openapi.json", trust_env=False).json()["paths"]
    return [
        Operation(operation["operationId"], method.upper(), template)
        for template, methods in paths.items()
        for method, operation in methods.items()
    ]


@contextmanager
def database_of(lab):
    """For rows that only minutes of training would make."""
    with patch.dict(os.environ, lab.environment):
        for cached in (settings, engine):
            cached.cache_clear()
        with transaction() as db:
            yield db
        engine().dispose()
    for cached in (settings, engine):
        cached.cache_clear()


class Records:
    """Attributes are named as the paths' parameters. What a trainee can own is `trainee`'s."""

    index = 0
    export_format = "yolo"

    def __init__(self, lab, glove_file, video_file):
        self.lab, self.glove_file, self.video_file = lab, glove_file, video_file
        consents = {f"consent_{to}": True for to in ("training", "research", "example")}
        self.subject = lab.educator.add_subject(**consents)
        self.trainee = lab.invite("trainee", self.subject)
        self.subject_id, self.account_id = self.subject["id"], self.trainee.account["id"]
        self.task_id = lab.educator.add_task()["id"]
        self.session = lab.educator.read(f"/sessions/{self.session_id}")
        assert all((self.recording_id, self.video_id, self.dataset_id))
        lab.educator.wait_for_jobs()
        self.trainee.ok("POST", f"/videos/{self.video_id}/annotated")
        lab.educator.wait_for_jobs()
        self.job_id = lab.educator.report(self.session)["glove"]["job"]["id"]
        lab.educator.ok("PUT", f"/tasks/{self.task_id}/example", {"session_id": self.session_id})

    def request(self, operation):
        """Arguments for httpx. Only what access depends on is in the body."""
        records = self.spare(operation)
        path = operation.template.format(**{n: getattr(records, n) for n in operation.parameters})
        ids = {"subject_id": self.subject_id, "task_id": self.task_id}
        return {
            "method": operation.method,
            "url": self.lab.url + path,
            "headers": TUS | {"Upload-Length": "1", "Upload-Offset": "0"},
            "json": ids if operation.name == "create_session" else None,
        }

    def spare(self, operation):
        """These records, with something new for the operation to delete."""
        if operation.name == "withdraw_rating":
            for rater in (self.lab.educator, self.lab.admin):
                rater.rate(self.session, 3)
        elif operation.name == "withdraw_sign_off":
            path = f"/subjects/{self.subject_id}/sign-offs/{self.task_id}"
            self.lab.educator.post(path, json={"note": "Seen in theatre"})
        elif operation.method == "DELETE" and operation.template.endswith("}"):
            spare = copy.copy(self)
            vars(spare).pop(operation.parameters[-1], None)
            return spare
        return self

    def _create(self, path, by=None, **form):
        return (by or self.lab.educator).ok("POST", path, form)["id"]

    def _begin(self, path, **form):
        """The record, without its long job."""
        made = self.lab.educator.ok("POST", path, form)
        self.lab.educator.post(f"/jobs/{made['job']['id']}/cancel")
        return made["id"]

    def _upload(self, client):
        begun = client.post("/uploads", headers=TUS | {"Upload-Length": "1"})
        client.patch(
            self.lab.url + begun.headers["Location"],
            headers=TUS | {"Upload-Offset": "0"},
            content=b"1",
        )
        return begun.headers["Location"].split("/")[-1]

    def _frame(self, table, **fields):
        Image.new("RGB", (8, 8)).save(jpeg := io.BytesIO(), "jpeg")
        with database_of(self.lab) as db:
            video = db.get_one(Video, UUID(self.video_id))
            picture = keep_picture(video, jpeg.getvalue())
            frame = table(video_id=video.id, time_s=0, picture=picture, boxes=[], **fields)
            return str(add(db, frame).id)

    @cached_property
    def session_id(self):
        ids = {"subject_id": self.subject_id, "task_id": self.task_id}
        return self._create("/sessions", self.trainee, **ids)

    @cached_property
    def recording_id(self):
        return self.trainee.upload(self.session, "recordings", self.glove_file)["id"]

    @cached_property
    def video_id(self):
        made = self.trainee.upload(
            self.session, "videos", self.video_file, camera_id=self.camera_id
        )
        return made["id"]

    @cached_property
    def token_id(self):
        return self._create("/tokens", self.trainee, name="Laptop")

    @cached_property
    def upload_id(self):
        return self._upload(self.trainee)

    @cached_property
    def comment_id(self):
        return self._create(f"/sessions/{self.session_id}/comments", text="Good")

    @property
    def item_id(self):
        binned = self.lab.educator.add_session(self.subject, {"id": self.task_id})
        self.lab.educator.ok("DELETE", f"/sessions/{binned['id']}")
        return binned["id"]

    @cached_property
    def device_id(self):
        files = {"file": self.glove_file.read_bytes()}
        reading = self.lab.educator.ok("POST", "/devices/preview", files=files)["device"]
        return self._create("/devices", name=uuid4().hex, reading=reading)

    @cached_property
    def model_id(self):
        with database_of(self.lab) as db:
            fields = {"version": 1, "recipe": "default", "target": "level"}
            model = add(db, SkillModel(task_id=UUID(self.task_id), **fields))
            jobs.enqueue(db, "train_model", model.id)
            return str(model.id)

    @cached_property
    def camera_id(self):
        return self._create("/cameras", name=uuid4().hex)

    @cached_property
    def detector_id(self):
        return self.lab.educator.read("/detectors")["items"][-1]["id"]

    @cached_property
    def refinement_id(self):
        made = self._create("/refinements", video_ids=[self.video_id])
        self.lab.educator.ok("POST", f"/refinements/{made}/cancel")
        return made

    @cached_property
    def cycle_id(self):
        return self.lab.educator.read(f"/refinements/{self.refinement_id}")["cycles"][0]["id"]

    @cached_property
    def still_id(self):
        return self._frame(CycleStill, cycle_id=UUID(self.cycle_id), kind="clip")

    @cached_property
    def frame_id(self):
        return self._frame(ReviewFrame, use="training")

    @cached_property
    def dataset_id(self):
        return self._create("/datasets", name="Drawn", origin={"kind": "synthetic", "count": 4})

    @cached_property
    def checkpoint_id(self):
        return self._begin("/checkpoints", name="Old", upload_id=self._upload(self.lab.educator))

    @cached_property
    def pretraining_id(self):
        datasets = [{"id": self.dataset_id}]
        return self._begin("/pretrainings", name="New", datasets=datasets, base_detector_id=None)

    @cached_property
    def comparison_id(self):
        datasets = [{"id": self.dataset_id}]
        return self._begin("/comparisons", detector_ids=[self.detector_id], datasets=datasets)
