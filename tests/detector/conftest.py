import pytest

from surehand.detector.network import load_detector
from surehand.detector.synthetic.video import write_demo_video
from surehand.detector.weights import STARTER
from surehand.video.io.decoding import VideoReader
from tests.support.detectors import save_small_starter


@pytest.fixture(scope="session")
def starter():
    return load_detector(STARTER)


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """A simulated clip, and its true boxes as shares of the picture."""
    path = tmp_path_factory.mktemp("demo") / "clip"
    return path, write_demo_video(path, seed=1, seconds=4, frame_rate=10) / (640, 360, 640, 360)


@pytest.fixture(scope="session")
def stills(clip):
    """Eight of its pictures, and their true boxes."""
    images = [image for _, image in VideoReader(clip[0], name="clip").images(416)]
    return images[::5], clip[1][::5]


@pytest.fixture(scope="session")
def small_weights(tmp_path_factory):
    return save_small_starter(tmp_path_factory.mktemp("small") / "weights")


@pytest.fixture(scope="session")
def small(small_weights):
    return load_detector(small_weights)
