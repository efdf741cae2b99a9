import pytest

from tests.support.databases import on_both
from tests.support.services import wait_until

pytestmark = on_both


def test_the_queue_hides_who_it_is_and_hands_a_chosen_share_to_a_second_rater(lab, short_video):
    task = lab.educator.add_task(double_rating_share=0)
    session = lab.educator.add_session(
        lab.educator.add_subject(name="Hidden", level="expert"), task
    )
    lab.educator.add_session(task=task)
    lab.educator.upload(session, "videos", short_video, name="Hidden.mp4")

    def queue(rater):
        return rater.read("/rating-queue", task_id=task["id"])["items"]

    [item] = wait_until(lambda: queue(lab.educator))
    assert item["session_id"] == session["id"]
    assert not any(word in str(item) for word in ("Hidden", "expert", session["subject"]["id"]))
    lab.educator.rate(session, 4)
    assert queue(lab.admin) == []
    lab.educator.edit(f"/tasks/{task['id']}", double_rating_share=1)
    assert (len(queue(lab.admin)), len(queue(lab.educator))) == (1, 0)
    lab.admin.rate(session, 3)
    assert queue(lab.invite("educator")) == []


def test_a_rating_must_answer_the_rubric_in_force(lab):
    session = lab.educator.add_session()
    task_path, path = f"/tasks/{session['task']['id']}", f"/sessions/{session['id']}/rating"
    old = lab.educator.rate(session, 4)
    form = {key: old[key] for key in ("points", "checklist", "critical_errors")}
    form["rubric_id"] = old["rubric"]["id"]
    assert "asks 5" in lab.educator.put(path, json=form | {"points": [4]}).json()["detail"]

    content = old["rubric"]["content"]
    task = lab.educator.edit(task_path, rubric=content | {"items": content["items"][:2]})
    assert task["rubric"]["version"] == 2
    assert lab.educator.put(path, json=form).status_code == 409
    assert lab.educator.report(session)["ratings"] == [old]


def test_agreement_is_given_for_each_pair_of_raters(lab):
    task = lab.educator.add_task()
    for points in (1, 2, 3, 4):
        session = lab.educator.add_session(task=task)
        lab.educator.rate(session, points)
        lab.admin.rate(session, points + 1)
    [pair] = lab.educator.read(f"/tasks/{task['id']}/agreement")["pairs"]
    assert (pair["sessions"], abs(pair["mean_difference"])) == (4, 5)
    # The sessions' variance is 5/3 and the raters' is 1/2, with no error.
    assert pair["icc"]["value"] == pytest.approx((5 / 3) / (5 / 3 + 1 / 2))


def test_a_comment_reaches_the_trainee_and_only_its_author_deletes_it(lab):
    session = lab.educator.add_session()
    comment = lab.admin.ok("POST", f"/sessions/{session['id']}/comments", {"text": "<b>Good</b>"})
    assert lab.invite("trainee", session["subject"]).report(session)["comments"] == [comment]
    assert lab.educator.delete(f"/comments/{comment['id']}").status_code == 404
    lab.admin.ok("DELETE", f"/comments/{comment['id']}")
