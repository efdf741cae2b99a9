import numpy as np
import pytest

from surehand.detector.synthetic.video import FRAME_RATE, write_demo_video

GLOVE_STARTS_S = 1.5


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A video, and a glove on its dominant hand that was switched on a little later."""
    folder = tmp_path_factory.mktemp("aligned")
    boxes = write_demo_video(folder / "hands.mp4", seed=4, seconds=14)
    centres = boxes[round(GLOVE_STARTS_S * FRAME_RATE) :, 0].reshape(-1, 2, 2).mean(axis=1)
    table = np.column_stack([np.arange(len(centres)) / FRAME_RATE, centres / 10])
    header = "time_s,thumb_bend,index_bend"
    np.savetxt(folder / "glove.csv", table, fmt="%.4f", delimiter=",", header=header, comments="")
    return folder / "hands.mp4", folder / "glove.csv"


def test_an_offset_is_found_set_shown_to_its_trainee_and_erased(lab, files, glove_file):
    api = lab.educator
    session = api.add_session()
    path = f"/sessions/{session['id']}/alignment"
    glove = api.upload(session, "recordings", files[1])
    assert api.read(path) == {"reference_id": None, "files": []}
    stranger = api.upload(session, "recordings", glove_file)
    video = api.upload(session, "videos", files[0])
    api.report(session)

    def offsets(client=api):
        return {each["file_id"]: each for each in client.read(path)["files"]}

    found = offsets()
    assert api.read(path)["reference_id"] == video["id"]
    assert found[glove["id"]]["offset_s"] == pytest.approx(GLOVE_STARTS_S, abs=0.05)
    assert found[stranger["id"]]["offset_s"] is None
    assert "does not match" in found[stranger["id"]]["reason"]

    def set_offset(file, offset_s, client=api, path=path):
        return client.put(path, json={"file_id": file["id"], "offset_s": offset_s}).status_code

    trainee = lab.invite("trainee", session["subject"])
    assert set_offset(glove, 1, trainee) == 403
    assert set_offset(video, 1) == 404
    assert set_offset(glove, 1, path=f"/sessions/{api.add_session()['id']}/alignment") == 404
    assert set_offset(glove, 1e12) == 422
    assert set_offset(glove, -2.25) == 204
    by_hand = {"file_id": glove["id"], "offset_s": -2.25, "set_by_hand": True, "reason": None}
    assert offsets(trainee)[glove["id"]] == by_hand
    assert set_offset(glove, None) == 204
    assert offsets(trainee) == found

    # At twice the speed the glove no longer matches. What was set is not searched for again.
    set_offset(stranger, 4)
    api.ok("PUT", f"/videos/{video['id']}/corrections", {"speed_factor": 2})
    api.report(session)
    assert [offsets()[each["id"]]["offset_s"] for each in (glove, stranger)] == [None, 4]

    api.ok("DELETE", f"/recordings/{stranger['id']}")
    assert list(offsets()) == [glove["id"]]
    # An offset that outlived its files would break a foreign key, and so fail these.
    lab.admin.ok("DELETE", f"/bin/{stranger['id']}")
    subject = session["subject"]
    lab.admin.ok("POST", f"/subjects/{subject['id']}/erase", {"code": subject["code"]})
