"""What a release stored opens whole in this one, and survives a move to Postgres and back."""

import re
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache

import pytest
from sqlalchemy import create_engine, select

import app.main  # noqa: F401
from app.core.columns import Record
from tests.released import folders
from tests.support.commands import operate
from tests.support.lab import PASSWORD, Client, Lab
from tests.support.services import wait_until

# Sentences that the code composes for each request, which a release may word anew, and the names
# that it makes up for a glove.
WORDING = re.compile(
    r"/report\.(skill\.reason|feedback\.(standing|improved))$|/exports/methods\."
    r"|/ready-made\.items\[0\]\.description$|\.layout$|\.gloves\[0\]\.name$"
)
REDONE = re.compile(r"\w+_video|read_recording")
DAYS_AWAY = re.compile(r"(?<=^No session for )\d+")


def losses(was, now, place=""):
    """Where a released value is no longer. Fields, units and records may have been added."""
    if isinstance(was, dict) and isinstance(now, dict):
        for key, value in was.items():
            yield from losses(value, now.get(key, "<gone>"), f"{place}.{key}")
    elif isinstance(was, list) and isinstance(now, list) and (name := identifier(was)):
        present = {each[name]: each for each in now}
        for each in was:
            yield from losses(each, present.get(each[name]), f"{place}[{each[name]}]")
    elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
        for index, pair in enumerate(zip(was, now, strict=True)):
            yield from losses(*pair, f"{place}[{index}]")
    elif is_reworded(was, now, place):
        return
    elif now != (pytest.approx(was, rel=1e-9) if isinstance(was, float) else was):
        yield f"{place}: {str(was)[:200]} is now {str(now)[:200]}"


def is_reworded(was, now, place):
    if was is None:
        return place.endswith(".unit")
    return WORDING.search(place) and isinstance(was, str) and now not in (None, "<gone>")


def settled(answer):
    """Without the work on files that an upgrade may queue at any moment."""
    if isinstance(answer, list):
        return [settled(each) for each in answer if settled_job(each)]
    if isinstance(answer, dict) and settled_job(answer):
        ready = {"status": "ready"} if answer.get("status") == "working" else {}
        return {key: settled(value) for key, value in answer.items()} | ready
    return None if isinstance(answer, dict) else answer


def undated(answer, asked_on=None):
    """Without the days since a last session, which are checked against the day of the request."""
    if isinstance(answer, list):
        return [undated(each, asked_on) for each in answer]
    if not isinstance(answer, dict):
        return answer
    if "last_performed_on" in answer and (days := DAYS_AWAY.search(answer["reason"])):
        if asked_on:
            counted_to = date.fromisoformat(answer["last_performed_on"]) + timedelta(int(days[0]))
            assert asked_on <= counted_to <= date.today(), answer  # noqa: DTZ011
        return answer | {"reason": DAYS_AWAY.sub("some", answer["reason"])}
    return {key: undated(value, asked_on) for key, value in answer.items()}


def settled_job(value):
    return not (isinstance(value, dict) and REDONE.fullmatch(str(value.get("kind"))))


def identifier(records):
    shared = (k for k in ("id", "key") if all(isinstance(r, dict) and k in r for r in records))
    return next(shared, None) if records else None


@contextmanager
def serving(folder, **settings):
    """With no worker, so that nothing is analysed again."""
    lab = Lab(folder, "--no-worker", public_url=folders.PUBLIC_URL, **settings)
    try:
        with Client(lab.url) as admin:
            yield lab, admin
    finally:
        lab.stop()


def sign_in(client):
    client.ok("POST", "/auth/sign-in", {"email": "admin@example.org", "password": PASSWORD})


def read_all(client, paths):
    asked_on = date.today()  # noqa: DTZ011
    return undated(settled({path: client.ok("GET", path) for path in paths}), asked_on)


def rows_in(data_dir):
    engine = create_engine(f"sqlite:///{data_dir / folders.DATABASE}")
    with engine.connect() as connection:
        rows = {
            name: connection.execute(select(t)).all() for name, t in Record.metadata.tables.items()
        }
    engine.dispose()
    return rows


@pytest.fixture(scope="module")
def upgrade(tmp_path_factory):
    """Gives a release's lab after this code has served it, with the answers of both."""

    @cache
    def serve(version):
        folder = tmp_path_factory.mktemp("released")
        record = folders.unpack(version, folder / "data")
        with serving(folder) as (lab, _):
            answers = read_all(Client(lab.url, record["token"]), record["answers"])
        return lab, undated(settled(record["answers"])), answers

    return serve


@pytest.fixture(params=folders.VERSIONS)
def upgraded(request, upgrade):
    return upgrade(request.param)


def test_an_upgrade_keeps_every_released_value(upgraded):
    lab, released, answers = upgraded
    assert not (lost := list(losses(released, answers))), "\n".join(lost)
    assert [path for path in released if path.endswith("/tracks")]
    assert operate("check", env=lab.environment).returncode == 0


def test_an_upgrade_links_recordings_to_the_device_that_read_them(upgrade):
    *_, answers = upgrade("0.2.0")
    [device] = (each for each in answers["/devices"]["items"] if not each["built_in"])
    assert (device["recordings"]["total"], device["recordings"]["outdated"]) == (1, 0)


def test_reading_a_released_lab_again_keeps_its_figures_scores_and_marks(tmp_path):
    record = folders.unpack(folders.VERSIONS[-1], tmp_path / "data")
    reports = {
        p: a for p, a in record["answers"].items() if p.endswith("/report") and a["recordings"]
    }
    lab = Lab(tmp_path, public_url=folders.PUBLIC_URL)

    def analyses(report):
        return {each["analysis"]["id"] for each in report["recordings"] if each["analysis"]}

    def figures(report):
        score = report["skill"]["score"]
        rows = (each for each in report["glove"]["metrics"] if each["value"] is not None)
        metrics = {each["key"]: [each["value"], each["experts"]] for each in rows}
        return [metrics, score and score["value"], report["feedback"]["outcome"]]

    try:
        with Client(lab.url, record["token"]) as admin:
            for path, released in reports.items():
                wait_until(
                    lambda p=path, r=released: analyses(admin.read(p)).isdisjoint(analyses(r))
                )
            admin.wait_for_jobs()
            lost = [
                loss
                for path, released in reports.items()
                for loss in losses(figures(released), figures(admin.read(path)), path)
            ]
    finally:
        lab.stop()
    assert any(figures(released)[1] for released in reports.values())
    assert not lost, "\n".join(lost)


def test_a_lab_grows_into_postgres_and_returns_with_the_same_reports(upgraded, postgres, tmp_path):
    lab, released, answers = upgraded
    url = postgres.new_database()
    on_postgres = lab.environment | {"SUREHAND_DATABASE_URL": url}

    def run(*arguments, env):
        done = operate(*arguments, env=env)
        assert done.returncode == 0, done.stderr

    # What the upgrade set aside is a backup that the release's own tables are in.
    if not (backup := next(lab.data_dir.glob("set-aside/before-upgrade-*"), None)):
        run("backup", backup := tmp_path / "first", env=lab.environment)
    run("restore", backup, "--data-dir", tmp_path / "data", env=on_postgres)
    run("backup", tmp_path / "grown", "--data-dir", tmp_path / "data", env=on_postgres)
    run("restore", backup, "--data-dir", tmp_path / "direct", env=lab.environment)
    run("restore", tmp_path / "grown", "--data-dir", tmp_path / "back", env=lab.environment)

    direct, back = rows_in(tmp_path / "direct"), rows_in(tmp_path / "back")
    # Each migration of the backup drew its own ids and times for these.
    for name in Record.metadata.tables.keys() - {"store", "job"}:
        assert back[name] == direct[name], name
    with serving(tmp_path, database_url=url) as (_, admin):
        sign_in(admin)
        grown = read_all(admin, released.keys() - {"/tokens"})
    assert list(losses({path: released[path] for path in grown}, grown)) == []
    for path in (path for path in grown if path.endswith("/report")):
        assert grown[path] == answers[path]
