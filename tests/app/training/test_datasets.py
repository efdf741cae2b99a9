"""What is refused at once. tests/browser/test_pretraining.py runs the jobs."""

from base64 import b64encode
from uuid import uuid4

import pytest


def begin_upload(client, content, size):
    headers = {"Tus-Resumable": "1.0.0", "Upload-Metadata": f"filename {b64encode(b'a').decode()}"}
    begun = client.post("/uploads", headers=headers | {"Upload-Length": str(size)})
    upload_id = begun.headers["Location"].split("/")[-1]
    client.patch(f"/uploads/{upload_id}", headers=headers | {"Upload-Offset": "0"}, content=content)
    return upload_id


def dataset_from(upload_id):
    return {"name": "Hände", "origin": {"kind": "upload", "upload_id": upload_id}}


def test_only_ones_own_finished_upload_can_be_imported(lab):
    partial, others = begin_upload(lab.educator, b"P", 2), begin_upload(lab.admin, b"PK", 2)
    for upload_id, status in ((partial, 409), (others, 404)):
        assert lab.educator.post("/datasets", json=dataset_from(upload_id)).status_code == status
        form = {"name": "Theirs", "upload_id": upload_id}
        assert lab.educator.post("/checkpoints", json=form).status_code == status


def test_a_dataset_that_is_not_ready_cannot_be_used_and_leaves_no_file_behind(lab):
    upload_id = begin_upload(lab.educator, b"PK", 2)
    dataset = lab.educator.ok("POST", "/datasets", dataset_from(upload_id))
    path, held = f"/datasets/{dataset['id']}", lab.data_dir / "files" / upload_id.replace("-", "")
    form = {"name": "New", "datasets": [{"id": dataset["id"]}], "base_detector_id": None}
    assert lab.educator.post("/pretrainings", json=form).status_code == 409
    assert lab.educator.get(f"{path}/export/yolo").status_code == 409
    assert held.exists()
    lab.educator.ok("DELETE", path)
    assert not held.exists()
    assert lab.educator.post("/pretrainings", json=form).status_code == 404


@pytest.mark.parametrize("plan", [{"input_size": 100}, {"pictures": 0}, {"augmentation": "wild"}])
def test_a_plan_that_cannot_be_run_is_refused(lab, plan):
    form = {"name": "New", "datasets": [{"id": str(uuid4())}], "base_detector_id": None}
    assert lab.educator.post("/pretrainings", json=form | {"plan": plan}).status_code == 422
