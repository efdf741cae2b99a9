from surehand.detector.weights import STARTER


def test_only_an_admin_supplies_the_backbone_and_other_weights_are_refused(lab):
    files = {"file": ("model.safetensors", STARTER.read_bytes())}
    assert lab.educator.put("/teacher/backbone", files=files).status_code == 403
    refusal = lab.admin.put("/teacher/backbone", files=files)
    assert "is not the teacher's backbone" in refusal.json()["detail"]


def test_the_real_backbone_is_accepted(lab, backbone_file):
    assert not lab.educator.read("/teacher")["backbone_supplied"]
    with backbone_file.open("rb") as file:
        lab.admin.ok("PUT", "/teacher/backbone", files={"file": file})
    assert lab.educator.read("/teacher")["backbone_supplied"]


def test_a_new_camera_has_no_drift_no_frames_to_review_and_nothing_to_roll_back_to(lab):
    camera = f"/cameras/{lab.educator.ok('POST', '/cameras', {'name': 'Unused'})['id']}"
    assert lab.educator.read(f"{camera}/drift") == {"drift": None, "video_ids": []}
    assert lab.educator.read(f"{camera}/review-frames")["total"] == 0
    assert lab.educator.post(f"{camera}/rollback").status_code == 409
