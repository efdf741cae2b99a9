import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support import services
from tests.support.lab import SUREHAND, Lab

# torch's idle threads spin, which doubles the cost of a test while another has a core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SHARED_LABS = ("site", "shared_labs")
AFTERWARDS = pytest.StashKey()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a lab go to one process, which starts it once. So do those of one file.

    The longest groups come first, so that no core waits for one of them at the end.
    """
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group_of(item)))
    first = (*SHARED_LABS, "test_install", "workers.", "browser.", "app.", "cli.", "detector.", "")
    items.sort(key=lambda item: [*map(_group_of(item).startswith, first)].index(True))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _unskipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _unskipped((yield))


def _unskipped(report):
    """A developer's machine may lack what a test needs. CI must run them all."""
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI skips no test. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item):
    if AFTERWARDS in item.stash:
        item.stash[AFTERWARDS]()


def _group_of(item):
    module = ".".join(item.path.relative_to(Path(__file__).parent).with_suffix("").parts)
    return next((name for name in SHARED_LABS if name in item.fixturenames), module)


@pytest.fixture(scope="session")
def surehand():
    """Run the command as a user would, and return the finished process."""

    def run(*arguments, **options):
        command = [*SUREHAND, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run


@pytest.fixture(scope="session")
def postgres():
    server = services.Postgres()
    yield server
    server.close()


@pytest.fixture(scope="session")
def redis():
    server = services.Redis()
    yield server
    server.stop()


def pytest_generate_tests(metafunc):
    """As `tests/support/databases.py` says."""
    if "database_kind" not in metafunc.fixturenames:
        return
    if chosen := metafunc.definition.get_closest_marker("databases"):
        kinds = chosen.args
    elif "lab" in metafunc.fixturenames:
        kinds = [services.usual_database()]
    else:
        kinds = ["sqlite", "postgres"]
    metafunc.parametrize("database_kind", kinds, indirect=True)


@pytest.fixture(scope="module")
def database_kind(request):
    return request.param


@pytest.fixture(scope="module")
def backend(request, database_kind):
    """Gives the settings of a new, empty database and broker, for each way to run."""
    return _backend(request, database_kind)


@pytest.fixture(scope="module")
def server_backend(request):
    """As `backend`, for a lab that is started only once."""
    return _backend(request, services.usual_database())


def _backend(request, database_kind):
    if database_kind == "sqlite":
        return dict
    database, broker = request.getfixturevalue("postgres"), request.getfixturevalue("redis")
    return lambda **options: {
        "database_url": database.new_database(**options),
        "broker_url": broker.new_database(),
    }


@pytest.fixture(scope="session")
def shared_labs(request):
    """By the kind of database. An idle lab still polls, so they stop after their last test."""
    labs = {}

    def stop():
        for running in labs.values():
            running.stop()

    *_, last = (item for item in request.session.items if "shared_labs" in item.fixturenames)
    last.stash[AFTERWARDS] = stop
    yield labs
    stop()


@pytest.fixture(scope="module")
def lab(shared_labs, database_kind, backend, tmp_path_factory):
    """A running lab that tests share, each with subjects and tasks of its own."""
    if database_kind not in shared_labs:
        shared_labs[database_kind] = Lab(tmp_path_factory.mktemp("lab"), **backend())
    return shared_labs[database_kind]


@pytest.fixture
def new_lab(tmp_path_factory):
    """Start a lab for one test: `new_lab(*serve_options, **settings)`."""
    labs = []

    def start(*options, **settings):
        labs.append(Lab(tmp_path_factory.mktemp("lab"), *options, **settings))
        return labs[-1]

    yield start
    for running in labs:
        running.stop()
        print(running.log.read_text())


@pytest.fixture(scope="session")
def simulated_files(tmp_path_factory):
    """Twelve simulated subjects, one session each: (SimulatedSession, its CSV file) pairs."""
    from surehand.glove.simulation import simulate_lab, write_csv

    folder = tmp_path_factory.mktemp("glove")
    sessions = simulate_lab(subjects=12, sessions=1, seed=0)
    pairs = [(session, folder / f"{session.subject}.csv") for session in sessions]
    for session, path in pairs:
        write_csv(session.recording, path)
    return pairs


@pytest.fixture(scope="session")
def glove_file(simulated_files):
    return simulated_files[0][1]


@pytest.fixture(scope="session")
def video_of(tmp_path_factory):
    """`video_of(seconds)` is a video of two simulated hands. Tracking takes time by the frame."""
    from surehand.detector.synthetic.video import write_demo_video

    @cache
    def film(seconds):
        path = tmp_path_factory.mktemp("video") / "hands.mp4"
        write_demo_video(path, seed=1, seconds=seconds)
        return path

    return film


@pytest.fixture(scope="session")
def video_file(video_of):
    return video_of(6)


@pytest.fixture(scope="session")
def footage(video_of):
    """The least that a refinement accepts."""
    return video_of(4)


@pytest.fixture(scope="session")
def short_video(video_of):
    return video_of(2)


@pytest.fixture(scope="session")
def backbone_file():
    """The teacher's, downloaded once as the product does it."""
    from surehand.detector.inference import teacher

    try:
        return teacher._download()
    except teacher.TeacherUnavailableError as error:
        return pytest.skip(f"There is no teacher, because {error}")
