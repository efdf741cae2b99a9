from uuid import uuid4

import pytest

import app.main  # noqa: F401
from app.core.database import transaction
from app.core.jobs import broker, service, sweeper
from app.core.jobs.scheduling import claim_follow_up, claim_unless_deferred


@pytest.fixture
def announced(database, monkeypatch):
    monkeypatch.setattr(broker, "announce", (ids := []).extend)
    return ids


def queue(*kinds, video_id=None):
    with transaction() as db:
        return [service.enqueue(db, kind, video_id or uuid4()).id for kind in kinds]


def test_copies_give_way_to_other_videos_metrics_and_follow_them(announced):
    track, copy = queue("track_video", "copy_video", video_id=uuid4())
    later_track, later_copy, training = queue("track_video", "copy_video", "train_model")
    first = claim_unless_deferred(track)
    assert claim_unless_deferred(copy) is None
    assert claim_follow_up(first) is None

    second = claim_unless_deferred(later_track)
    assert claim_follow_up(claim_unless_deferred(training)) is None
    assert [claim_follow_up(each).job_id for each in (first, second)] == [copy, later_copy]

    _, alone = queue("track_video", "copy_video", video_id=uuid4())
    assert claim_follow_up(first) is None
    assert claim_unless_deferred(alone)


def test_a_lost_message_is_sent_again_however_many_copies_wait_for_its_job(announced):
    *_, track = queue(*["copy_video"] * 60, "track_video")
    announced.clear()
    with transaction() as db:
        sweeper.resend_unclaimed(db, overdue_only=False)
    assert track in announced
