"""For each route, a request that succeeds for those who may send it."""

from base64 import b64encode
from functools import partial
from uuid import UUID, uuid4

from app.core.queries import add
from app.people import credentials
from app.people.models import Account
from app.training.refinements.models import Refinement
from app.video.detectors.models import Detector
from tests.support.cycles import finish
from tests.support.databases import database_of
from tests.support.lab import PASSWORD, TUS, upload_id_of

ROSTER = {"file": ("roster.csv", b"ID,Name\nR-1,Ada\n")}


def valid_request(operation, records, backbone):
    """Gives the arguments for httpx, as a function of the client that will send them."""
    requests = ValidRequests(records, backbone)
    if hasattr(requests, operation.name):
        parts = getattr(requests, operation.name)()
    else:
        reads_or_deletes = operation.method in ("GET", "HEAD", "DELETE")
        assert reads_or_deletes, f"{operation.name} needs a method in {__name__}"
        parts = {"on": records.spare(operation)}
    assert bool(parts.keys() & {"json", "files"}) == operation.takes_body, "The body is wrong."
    on = parts.pop("on", records)
    ids = {name: parts.pop(name, None) or getattr(on, name) for name in operation.parameters}
    parts |= {"method": operation.method, "url": records.lab.url + operation.template.format(**ids)}
    parts["headers"] = TUS | parts.get("headers", {})
    return lambda client: {k: v(client) if callable(v) else v for k, v in parts.items()}


def _name():
    return uuid4().hex[:8]


def _email():
    return f"{_name()}@example.org"


def _form(**fields):
    return {"json": fields}


def _nothing(_):
    return {}


class ValidRequests:
    """A method for each route that changes something, under the route's name.

    It gives httpx's arguments, each a value or a function of the caller. What the request would
    use up or spoil is made anew: an id of the path under its name, or whole records under `on`.
    """

    def __init__(self, records, backbone):
        self.records, self.lab, self.staff = records, records.lab, records.lab.educator
        self.backbone = backbone
        self.whose = {"subject_id": records.subject_id, "task_id": records.task_id}

    sign_out = annotate_video = activate_skill_model = deactivate_skill_model = _nothing
    restore_item = create_password_link = _nothing

    # People

    def sign_in(self):
        return _form(email=self.staff.account["email"], password=PASSWORD)

    def set_up(self):
        secret = self.lab.setup_link.split("#")[1]
        return _form(secret=secret, name="Admin", email=_email(), password=PASSWORD)

    def choose_password(self):
        link = self.staff.ok("POST", "/accounts", **self.create_account())
        return _form(secret=link["url"].split("#")[1], password=PASSWORD)

    def forgot_password(self):
        return _form(email=_email())

    def enter_demo(self):
        with database_of(self.lab) as db:
            account = db.get_one(Account, UUID(self.staff.account["id"]))
            return _form(secret=credentials.reissue(db, "demo_link", account))

    def change_password(self):
        return _form(current_password=PASSWORD, password=PASSWORD)

    def create_token(self):
        return _form(name="Laptop")

    def create_account(self):
        subject_id = self.staff.add_subject()["id"]
        return _form(email=_email(), name="New", role="trainee", subject_id=subject_id)

    def invite_subjects(self):
        return _form(subject_ids=[self.staff.add_subject(email=_email())["id"]])

    def change_account(self):
        account = self.records.trainee.read("/me")
        return _form(**{k: account[k] for k in ("revision", "email", "name", "role", "subject_id")})

    def create_subject(self):
        return _form(code=_name())

    def change_subject(self):
        return {"json": self.staff.edit_form(f"/subjects/{self.records.subject_id}")}

    def record_consent(self):
        return _form(subject_ids=[self.records.subject_id], consent_training=True)

    def erase_subject(self):
        subject = self.staff.add_subject()
        return _form(code=subject["code"]) | {"subject_id": subject["id"]}

    def preview_roster(self):
        return {"files": ROSTER}

    def import_roster(self):
        fingerprint = self.staff.ok("POST", "/roster/preview", files=ROSTER)["fingerprint"]
        return {"files": ROSTER, "params": {"fingerprint": fingerprint}}

    # Sessions

    def create_task(self):
        return _form(name=_name())

    def change_task(self):
        return {"json": self.staff.edit_form(f"/tasks/{self.records.task_id}")}

    def choose_example(self):
        return _form(session_id=self.records.session_id)

    def create_session(self):
        return _form(**self.whose)

    def change_session(self):
        return {"json": self.staff.edit_form(f"/sessions/{self.records.session_id}")}

    def add_comment(self):
        return _form(text="Good")

    def match_files(self):
        return _form(names=[f"{self.records.subject['code']}.csv"])

    # Files and jobs

    def begin_upload(self):
        metadata = f"filename {b64encode(b'a.csv').decode()}"
        return {"headers": {"Upload-Length": "1", "Upload-Metadata": metadata}}

    def continue_upload(self):
        upload_id = upload_id_of(self.records.trainee.begin_upload("a.csv", 1))
        return {"upload_id": upload_id, "headers": {"Upload-Offset": "0"}, "content": b"1"}

    def _send(self, file):
        files = {"file": (file.name, file.read_bytes())}
        return {"on": self.records.renewed("session_id"), "files": files}

    def _own_upload(self, file, client):
        """The caller's own, so that a refusal is for the session and not for the upload."""
        owner = client if client.token else self.records.trainee
        return {"upload_id": owner.finished_upload(file.name, file.read_bytes())}

    def _attach(self, file):
        return {"on": self.records.renewed("session_id"), "json": partial(self._own_upload, file)}

    def cancel_job(self):
        assert self.records.renewed("session_id", "recording_id").recording_id
        return {"job_id": self.records.trainee.read("/jobs", state="queued")["items"][0]["id"]}

    def retry_job(self):
        parts = self.cancel_job()
        self.staff.ok("POST", f"/jobs/{parts['job_id']}/cancel")
        return parts

    # Gloves

    def send_recording(self):
        return self._send(self.records.glove_file)

    def attach_recording(self):
        return self._attach(self.records.glove_file)

    def preview_file(self):
        return {"files": {"file": self.records.glove_file.read_bytes()}}

    match_file = preview_file

    def create_device(self):
        return _form(name=_name(), reading=self.records.reading)

    def change_device(self):
        revision = self.staff.read(f"/devices/{self.records.device_id}")["revision"]
        return _form(name=_name(), reading=self.records.reading, revision=revision)

    def read_recordings_again(self):
        """With a device that no recording here fits, since no worker would read it."""
        reading = self.records.reading
        columns = [each | {"name": f"other {each['name']}"} for each in reading["columns"]]
        form = {"name": _name(), "reading": reading | {"columns": columns}}
        return {"device_id": self.records.create("/devices", **form)}

    def choose_device(self):
        fresh = self.records.renewed("session_id", "recording_id")
        return _form(device_id=self.records.device_id) | {"on": fresh}

    def edit_repetitions(self):
        recording_id = self.records.spare_recording_id
        analysis = self.staff.read(f"/recordings/{recording_id}")["analysis"]
        spans = [{k: each[k] for k in ("start_s", "end_s")} for each in analysis["repetitions"]]
        return _form(analysis_id=analysis["id"], repetitions=spans) | {"recording_id": recording_id}

    # Video

    def send_video(self):
        return self._send(self.records.video_file)

    def attach_video(self):
        return self._attach(self.records.video_file)

    def swap_hands(self):
        return _form(swapped=False)

    def correct_video(self):
        return _form()

    def move_video(self):
        return _form(camera_id=self.records.camera_id)

    def set_offset(self):
        return _form(file_id=self.records.recording_id, offset_s=1)

    def create_camera(self):
        return _form(name=_name())

    def set_camera_view(self):
        revision = self.staff.read(f"/cameras/{self.records.camera_id}/view")["revision"]
        return _form(revision=revision, reference_frame=None, masks={}, known_length=None)

    def activate_detector(self):
        with database_of(self.lab) as db:
            detector_id = str(add(db, Detector(name=_name())).id)
        return _form(detector_id=detector_id) | {"on": self.records.renewed("camera_id")}

    def roll_back_detector(self):
        parts = self.activate_detector()
        self.staff.ok("PUT", f"/cameras/{parts['on'].camera_id}/detector", parts.pop("json"))
        return parts

    def supply_backbone(self):
        return {"files": {"file": self.backbone().read_bytes()}}

    # Training

    def start_refinement(self):
        return _form(video_ids=[self.records.video_id])

    def pause_refinement(self):
        return {"on": self.records.renewed("refinement_id")}

    cancel_refinement = pause_refinement

    def resume_refinement(self):
        parts = self.pause_refinement()
        self.staff.ok("POST", f"/refinements/{parts['on'].refinement_id}/pause")
        return parts

    def continue_refinement(self):
        refinement_id = self.records.renewed("refinement_id").refinement_id
        with database_of(self.lab) as db:
            finish(db, db.get_one(Refinement, UUID(refinement_id)), 0.8)
        return _form(cycles=1) | {"refinement_id": refinement_id}

    def correct_frame(self):
        return _form(boxes=[[0.1, 0.1, 0.5, 0.5]]) | self.skip_frame()

    def skip_frame(self):
        return {"on": self.records.renewed("frame_id")}

    def create_dataset(self):
        return _form(name="Drawn", origin={"kind": "synthetic", "count": 4})

    def import_checkpoint(self):
        upload = partial(self._own_upload, self.records.glove_file)  # Only its job reads it.
        return {"json": lambda client: upload(client) | {"name": "Old"}}

    def start_pretraining(self):
        return _form(name="New", datasets=[{"id": self.records.dataset_id}], base_detector_id=None)

    def start_comparison(self):
        datasets = [{"id": self.records.dataset_id}]
        return _form(detector_ids=[self.records.detector_id], datasets=datasets)

    # Assessment

    def rate_session(self):
        return {"json": self.staff.rating_form(self.records.session, 3)}

    def train_skill_model(self):
        return _form(task_id=self.records.task_id)

    def set_pass_mark(self):
        return _form(replaces_version=0, cutoff=15) | {"task_id": self.staff.add_task()["id"]}

    def sign_off(self):
        return _form(note="Seen in theatre") | {"task_id": self.staff.add_task()["id"]}
