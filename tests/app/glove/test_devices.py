"""Saved devices: editing them, and how they find and keep their recordings."""

from uuid import uuid4

import pytest

from tests.support.lab import upload_id_of
from tests.support.trackers import RATE_HZ, SPEED_M_S, WORN, Tracker, speed_m_s


@pytest.fixture
def untimed(glove_file, tmp_path):
    """Writes a file with no clock, and a column of this test's own, which no other device has."""
    header, *rows = (line.split(",")[1:] for line in glove_file.read_text().splitlines())
    header[-1] = f"x{uuid4().hex}"

    def write(change=lambda row: row):
        path = tmp_path / f"{uuid4().hex}.csv"
        path.write_text("\n".join(",".join(change(row)) for row in (header, *rows)))
        return path

    return write


def save_device(lab, file, **answers):
    preview = lab.educator.ok("POST", "/devices/preview", files={"file": file.read_bytes()})
    form = {"name": uuid4().hex, "reading": preview["device"] | answers}
    return lab.educator.ok("POST", "/devices", form)


def edit_of(device, name=None, **changes):
    form = {"name": name or device["name"], "reading": device["reading"] | changes}
    return form | {"revision": device["revision"]}


def edit(lab, device, **changes):
    return lab.educator.ok("PUT", f"/devices/{device['id']}", edit_of(device, **changes))


def send(lab, file, **query):
    session = lab.educator.add_session()
    lab.educator.upload(session, "recordings", file, **query)
    return settled(lab, {"session_id": session["id"]})


def settled(lab, recording):
    return lab.educator.report({"id": recording["session_id"]})["recordings"][0]


def counts(lab, device):
    found = lab.educator.read(f"/devices/{device['id']}")["recordings"]
    return {name: count for name, count in found.items() if count}


def read_again(lab, device, *recordings):
    lab.educator.ok("POST", f"/devices/{device['id']}/read-again")
    return [settled(lab, each) for each in recordings]


def rate_of(recording):
    return recording["analysis"]["reading"]["rate_hz"]


def test_a_trainees_file_finds_its_device_in_any_order_and_case(lab, untimed):
    device = save_device(lab, untimed(), rate_hz=50)
    plain = send(lab, untimed())
    session = lab.educator.add_session()
    trainee = lab.invite("trainee", session["subject"])
    own = trainee.add_session(session["subject"], session["task"])
    content = untimed(lambda row: [cell.upper() for cell in reversed(row)]).read_bytes()
    upload_id = upload_id_of(trainee.begin_upload("capitals.csv", len(content)))
    trainee.continue_upload(upload_id, 0, content)
    found = settled(lab, trainee.attach(own, "recordings", upload_id).json())
    assert (found["device_id"], found["device_name"]) == (device["id"], device["name"])
    for part in ("channels", "rate_hz"):
        assert found["analysis"]["reading"][part] == plain["analysis"]["reading"][part]
    assert found["analysis"]["repetitions"] == plain["analysis"]["repetitions"]


def test_one_answer_gives_a_trackers_true_path(lab, tmp_path):
    tracker = Tracker(tmp_path)
    first = send(lab, file := tracker.export("export.csv"))
    assert [each["topic"] for each in first["questions"]] == ["rate", "hands", "unit"]
    reading = lab.educator.read(f"/recordings/{first['id']}/preview")["device"]
    form = {"name": uuid4().hex, "reading": reading | {"rate_hz": RATE_HZ}}
    for wrong in ({"name": "Sensor #0.5"}, {"name": tracker.sensors[0], "unit": "yards"}):
        assert lab.educator.post("/devices", json=form | {"sensors": [wrong]}).status_code == 422
    sensors = [
        {"name": name, "side": side, "place": place, "unit": "cm"}
        for name, (side, place) in zip(tracker.sensors, WORN, strict=True)
    ]
    device = lab.educator.ok("POST", "/devices", form | {"sensors": sensors})

    found = lab.educator.ok("POST", "/devices/match", files={"file": file.read_bytes()})
    assert (found["device_id"], found["preview"]["questions"]) == (device["id"], [])
    capitals = send(lab, tracker.export("CAPITALS.csv", scrambled=True))
    for each in (*read_again(lab, device, first), capitals):
        assert (each["device_id"], each["questions"]) == (device["id"], [])
        report = lab.educator.report({"id": each["session_id"]})
        assert speed_m_s(report) == pytest.approx(SPEED_M_S, rel=0.05)


def test_the_latest_saved_device_applies_unless_another_is_chosen(lab, untimed):
    first, second = (save_device(lab, untimed(), rate_hz=rate) for rate in (40, 50))
    first = edit(lab, first, name=uuid4().hex)
    automatic, chosen = send(lab, untimed()), send(lab, untimed(), device_id=first["id"])
    assert (automatic["device_id"], rate_of(automatic)) == (second["id"], 50)
    assert (chosen["device_id"], rate_of(chosen)) == (first["id"], 40)

    lab.educator.ok("PUT", f"/recordings/{automatic['id']}/device", {"device_id": None})
    [by_header] = read_again(lab, second, automatic)
    assert (by_header["device_id"], by_header["analysis"]) == (None, None)


def test_one_action_reads_outdated_recordings_and_those_that_the_device_fits(lab, untimed):
    unanswered = send(lab, untimed())
    other_glove = send(lab, untimed(lambda row: row[1:]))
    device = save_device(lab, untimed(), rate_hz=50)
    read = send(lab, untimed())
    assert counts(lab, device) == {"total": 1, "fitting": 1}
    device = edit(lab, device, rate_hz=25)
    assert counts(lab, device) == {"total": 1, "outdated": 1, "fitting": 1}
    assert rate_of(settled(lab, read)) == 50

    *its, other_glove = read_again(lab, device, read, unanswered, other_glove)
    assert [(each["device_id"], rate_of(each)) for each in its] == [(device["id"], 25)] * 2
    assert (other_glove["device_id"], counts(lab, device)) == (None, {"total": 2})


def test_a_recording_that_its_device_cannot_read_still_names_it(lab, untimed):
    device = save_device(lab, untimed())
    failed = send(lab, untimed())
    assert (failed["device_name"], failed["analysis"]) == (device["name"], None)
    assert counts(lab, device) == {"total": 1, "failed": 1}
    [mended] = read_again(lab, edit(lab, device, rate_hz=50), failed)
    assert rate_of(mended) == 50


def test_marked_repetitions_last_while_the_clock_is_the_same(lab, untimed):
    device = save_device(lab, untimed(), rate_hz=50)
    recording = send(lab, untimed())
    marks = [{"start_s": 2, "end_s": 5, "excluded": False}]
    form = {"analysis_id": recording["analysis"]["id"], "repetitions": marks}
    lab.educator.ok("PUT", f"/recordings/{recording['id']}/repetitions", form)

    first, *others = device["reading"]["columns"]
    device = edit(lab, device, columns=[first | {"role": "ignored"}, *others])
    [analysis] = (each["analysis"] for each in read_again(lab, device, recording))
    assert (len(analysis["reading"]["channels"]), analysis["repetitions"]) == (len(others), marks)
    for rate_hz, kept in ((25, False), (50, True)):
        device = edit(lab, device, rate_hz=rate_hz)
        [analysis] = (each["analysis"] for each in read_again(lab, device, recording))
        assert (analysis["repetitions"] == marks, analysis["edited"]) == (kept, kept)


def test_recordings_follow_a_new_name_and_outlive_their_device(lab, untimed):
    device = save_device(lab, untimed(), rate_hz=50)
    before = send(lab, untimed(), device_id=device["id"])
    device = edit(lab, device, name=f"Handschuh für {uuid4().hex}")
    assert settled(lab, before)["device_name"] == device["name"]
    assert counts(lab, device) == {"total": 1}

    lab.educator.ok("DELETE", f"/devices/{device['id']}")
    after = settled(lab, before)
    assert (after["device_id"], after["analysis"]) == (None, before["analysis"])
    assert counts(lab, save_device(lab, untimed(), rate_hz=50)) == {"fitting": 1}
    events = lab.admin.read("/audit-events", target_id=device["id"])["items"]
    assert [e["action"] for e in events] == ["device.deleted", "device.changed", "device.created"]


def test_an_edit_is_refused_if_stale_or_of_a_built_in_device_or_for_a_taken_name(lab, untimed):
    def refusal(device, **changes):
        reply = lab.educator.put(f"/devices/{device['id']}", json=edit_of(device, **changes))
        assert reply.status_code == 409
        return reply.json()["detail"]

    device, built_in = save_device(lab, untimed()), lab.educator.read("/devices/hiteg")
    assert "Save a copy" in refusal(built_in)
    assert "already a device" in refusal(device, name=built_in["name"].upper())
    edit(lab, device, rate_hz=50)
    assert "Someone changed" in refusal(device, rate_hz=25)
