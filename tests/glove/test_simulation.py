import numpy as np

from surehand.glove.channels import PAPER_CHANNELS
from surehand.glove.io.reading import read_recording
from surehand.glove.simulation import simulate_lab, write_csv


def test_a_seed_gives_one_lab():
    first, again, other = (next(simulate_lab(subjects=1, sessions=1, seed=s)) for s in (3, 3, 4))
    assert np.array_equal(first.recording.values, again.recording.values)
    assert first.repetitions != other.repetitions


def test_experts_are_faster_with_overlap_and_novices_learn():
    lab = list(simulate_lab(subjects=18, sessions=4, seed=0))
    durations = np.reshape([np.median(np.diff(session.repetitions)) for session in lab], (9, 2, 4))
    novices, experts = durations[:, 0], durations[:, 1]
    assert [session.level for session in lab[:8:4]] == ["novice", "expert"]
    assert experts.mean() < novices.mean()
    assert experts.max() > novices.min()
    assert novices[:, -1].mean() < novices[:, 0].mean()
    assert {session.level for session in lab if session.left_handed} == {"novice", "expert"}


def test_a_written_session_reads_back_as_the_papers_glove(tmp_path):
    session = next(simulate_lab(subjects=1, sessions=1, seed=0))
    write_csv(session.recording, tmp_path / "glove.csv")
    recording = read_recording(tmp_path / "glove.csv", name="glove.csv")
    assert recording.channels == PAPER_CHANNELS
    assert np.allclose(recording.values, session.recording.values, atol=1e-3)
