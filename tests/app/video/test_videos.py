import pytest

from tests.support.databases import on_sqlite

pytestmark = on_sqlite


@pytest.fixture(scope="module")
def filmed(lab, video_file):
    session = lab.educator.add_session()
    lab.educator.upload(session, "videos", video_file)
    return lab.educator.report(session)


def test_a_video_report_has_both_hands_and_their_metrics(filmed):
    [video] = filmed["videos"]
    assert video["tracking"]["detector"]["name"] == "Starter"
    assert [hand["share"] > 0.9 for hand in video["tracking"]["result"]["coverage"]] == [True] * 2
    assert any(metric["value"] for metric in video["metrics"])
    assert filmed["skill"]["score"] is None


def test_the_playback_copy_can_be_sought(lab, filmed):
    path = f"/videos/{filmed['videos'][0]['id']}/playback"
    part = lab.educator.get(path, headers={"Range": "bytes=4-7"})
    assert (part.status_code, part.content) == (206, b"ftyp")


def test_correcting_handedness_swaps_the_hands(lab, filmed):
    subject, path = filmed["session"]["subject"], f"/videos/{filmed['videos'][0]['id']}/tracks"
    before = lab.educator.read(path, start_s=1, end_s=2)
    lab.educator.edit(f"/subjects/{subject['id']}", handedness="left")
    lab.educator.report(filmed["session"])
    assert lab.educator.read(path, start_s=1, end_s=2)["non_dominant"] == before["dominant"]


def test_an_educator_swaps_hands_that_were_taken_for_each_other(lab, filmed):
    path = f"/videos/{filmed['videos'][0]['id']}"
    before = lab.educator.read(f"{path}/tracks")
    lab.educator.ok("PUT", f"{path}/hands", {"swapped": True})
    assert lab.educator.report(filmed["session"])["videos"][0]["hands_swapped"]
    assert lab.educator.read(f"{path}/tracks")["non_dominant"] == before["dominant"]


def test_a_file_that_is_no_video_shows_its_cause(lab, glove_file):
    session = lab.educator.add_session()
    video = lab.educator.upload(session, "videos", glove_file, name="clip.mp4")
    jobs = lab.educator.report(session)["videos"][0]["jobs"]
    assert ["clip.mp4" in job["error"] for job in jobs] == [True, True]
    assert str(lab.data_dir) not in str(jobs)
    lab.educator.ok("DELETE", f"/videos/{video['id']}")
    assert lab.educator.report(session)["session"]["status"] == "empty"


def test_a_correction_measures_again_and_one_past_the_end_is_refused(lab, filmed):
    path = f"/videos/{filmed['videos'][0]['id']}"
    lab.educator.ok("PUT", f"{path}/corrections", {"start_s": 1, "end_s": 4, "stitches_s": [2]})
    result = lab.educator.report(filmed["session"])["videos"][0]["tracking"]["result"]
    assert (result["task_s"], result["stitches"][0]["span_s"]) == ([1, 4], [1, 2])
    assert len(lab.educator.read(f"{path}/timeline")["dominant"]) == 60
    refusal = lab.educator.put(f"{path}/corrections", json={"start_s": 60})
    assert (refusal.status_code, "lasts 6.0 s" in refusal.text) == (422, True)
