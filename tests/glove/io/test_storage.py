from dataclasses import asdict

import numpy as np

from surehand.glove.channels import PAPER_CHANNELS
from surehand.glove.io.storage import load_recording, save_recording
from surehand.glove.recording import Signals


def test_a_recording_comes_back_whole_from_exactly_the_path_given(tmp_path):
    values = np.array([[1.5, np.nan], [2, 3]])
    saved = Signals(
        np.array([0, 0.1]), values, PAPER_CHANNELS[:2], 10, ("é",), ((0, 0.1),), (1,), (2,), True
    )
    save_recording(saved, tmp_path / "17")
    assert [path.name for path in tmp_path.iterdir()] == ["17"]
    np.testing.assert_equal(asdict(load_recording(tmp_path / "17")), asdict(saved))
