"""A real record for each kind of id in the API's paths, made when first asked for."""

import copy
import io
import re
from functools import cached_property
from typing import NamedTuple
from uuid import UUID, uuid4

from PIL import Image

from app.api import create_application
from app.assessment.skill.models import SkillModel
from app.core.jobs import service as jobs
from app.core.queries import add
from app.training.refinements.models import CycleStill
from app.training.review.models import ReviewFrame
from app.video.frames import keep_picture
from app.video.models import Video
from surehand.glove.analysis.features import summarise
from surehand.glove.recording import Take
from surehand.glove.simulation import simulate_lab
from surehand.skill.examples import Example
from surehand.skill.training import train_model
from tests.support.databases import database_of


class Operation(NamedTuple):
    name: str
    method: str
    template: str
    takes_body: bool

    @property
    def parameters(self):
        return re.findall(r"{(\w+)}", self.template)


def operations():
    return [
        Operation(each["operationId"], method.upper(), template, "requestBody" in each)
        for template, methods in create_application().openapi()["paths"].items()
        for method, each in methods.items()
    ]


class Records:
    """Attributes are named as the paths' parameters. What a trainee can own is `trainee`'s.

    The lab must have no worker. One does the first jobs here, and later ones stay queued.
    """

    index = 0
    export_format = "yolo"

    def __init__(self, lab, glove_file, video_file):
        self.lab, self.glove_file, self.video_file = lab, glove_file, video_file
        worker = lab.run("worker")
        consents = {f"consent_{to}": True for to in ("training", "research", "example")}
        self.subject = lab.educator.add_subject(**consents)
        self.trainee = lab.invite("trainee", self.subject)
        self.subject_id, self.account_id = self.subject["id"], self.trainee.account["id"]
        self.task_id = lab.educator.add_task()["id"]
        assert all((self.recording_id, self.video_id, self.dataset_id))
        self.spare_recording_id = self.renewed("session_id", "recording_id").recording_id
        lab.educator.wait_for_jobs()
        self.trainee.ok("POST", f"/videos/{self.video_id}/annotated")
        lab.educator.wait_for_jobs()
        self.job_id = lab.educator.report(self.session)["glove"]["job"]["id"]
        lab.educator.ok("PUT", f"/tasks/{self.task_id}/example", {"session_id": self.session_id})
        worker.terminate()
        worker.wait()

    def renewed(self, *names):
        """These records, but with new ones for the ids that are named."""
        others = copy.copy(self)
        for name in names:
            vars(others).pop(name, None)
        return others

    def spare(self, operation):
        """These records, with something new for the operation to delete."""
        if operation.name == "withdraw_rating":
            for rater in (self.lab.educator, self.lab.admin):
                rater.rate(self.session, 3)
        elif operation.name == "withdraw_sign_off":
            path = f"/subjects/{self.subject_id}/sign-offs/{self.task_id}"
            self.lab.educator.post(path, json={"note": "Seen in theatre"})
        elif operation.method == "DELETE":
            # A session takes the same file only once.
            is_file = (last := operation.parameters[-1]) in ("recording_id", "video_id")
            return self.renewed(last, *["session_id"] * is_file)
        return self

    def create(self, path, by=None, **form):
        return (by or self.lab.educator).ok("POST", path, form)["id"]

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
        return self.create("/sessions", self.trainee, **ids)

    @property
    def session(self):
        return {"id": self.session_id, "task": {"id": self.task_id}}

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
        return self.create("/tokens", self.trainee, name="Laptop")

    @cached_property
    def upload_id(self):
        return self.trainee.finished_upload("a.csv", b"1")

    @cached_property
    def comment_id(self):
        return self.create(f"/sessions/{self.session_id}/comments", text="Good")

    @property
    def item_id(self):
        binned = self.lab.educator.add_session(self.subject, {"id": self.task_id})
        self.lab.educator.ok("DELETE", f"/sessions/{binned['id']}")
        return binned["id"]

    @cached_property
    def reading(self):
        files = {"file": self.glove_file.read_bytes()}
        return self.lab.educator.ok("POST", "/devices/preview", files=files)["device"]

    @cached_property
    def device_id(self):
        return self.create("/devices", name=uuid4().hex, reading=self.reading)

    @cached_property
    def model_id(self):
        """Of a task of its own, and good enough to be activated."""
        examples = [
            Example(
                each.subject,
                each.subject,
                each.level,
                each.rating,
                summarise([Take(each.recording, each.repetitions)], left_handed=each.left_handed),
            )
            for each in simulate_lab(subjects=10, sessions=1, seed=0)
        ]
        fitted, card = train_model(examples)
        fields = {"version": 1, "recipe": card.recipe, "target": card.target}
        task_id = UUID(self.lab.educator.add_task()["id"])
        with database_of(self.lab) as db:
            model = add(db, SkillModel(task_id=task_id, fitted=fitted, card=card, **fields))
            jobs.enqueue(db, "train_model", model.id).state = "done"
            return str(model.id)

    @cached_property
    def camera_id(self):
        return self.create("/cameras", name=uuid4().hex)

    @cached_property
    def detector_id(self):
        return self.lab.educator.read("/detectors")["items"][-1]["id"]

    @cached_property
    def refinement_id(self):
        return self.create("/refinements", video_ids=[self.video_id], cycles=1)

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
        return self.create("/datasets", name="Drawn", origin={"kind": "synthetic", "count": 4})

    @cached_property
    def checkpoint_id(self):
        upload_id = self.lab.educator.finished_upload("old.pt", b"1")
        return self.create("/checkpoints", name="Old", upload_id=upload_id)

    @cached_property
    def pretraining_id(self):
        datasets = [{"id": self.dataset_id}]
        return self.create("/pretrainings", name="New", datasets=datasets, base_detector_id=None)

    @cached_property
    def comparison_id(self):
        datasets = [{"id": self.dataset_id}]
        return self.create("/comparisons", detector_ids=[self.detector_id], datasets=datasets)
