import hashlib
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote
from uuid import UUID

from tests.support.databases import on_both
from tests.support.lab import TUS, upload_id_of
from tests.support.services import wait_until


def begun(client, name, size):
    return upload_id_of(client.begin_upload(name, size))


def offset_of(client, upload):
    return int(client.ask_offset(upload).headers["Upload-Offset"])


def stall(lab, upload, content, after):
    """Start to send the whole file, and go quiet part of the way through."""
    line = socket.create_connection(("127.0.0.1", lab.port))
    head = (
        f"PATCH /api/v1/uploads/{upload} HTTP/1.1\r\nHost: 127.0.0.1\r\nTus-Resumable: 1.0.0\r\n"
        f"Authorization: Bearer {lab.educator.token}\r\nUpload-Offset: 0\r\n"
        f"Content-Length: {len(content)}\r\n\r\n"
    )
    line.sendall(head.encode() + content[:after])
    wait_until(lambda: offset_of(lab.educator, upload) > after / 2)
    return line


def test_an_upload_resumes_while_its_first_connection_still_hangs(lab, glove_file):
    content, client = glove_file.read_bytes(), lab.educator
    upload, session = begun(client, "glove.csv", len(content)), client.add_session()
    with stall(lab, upload, content, after=len(content) * 6 // 10):
        assert client.attach(session, "recordings", upload).status_code == 409
        offset = offset_of(client, upload)
        assert client.continue_upload(upload, offset, content[offset:]).status_code == 204
    assert (
        client.attach(session, "recordings", upload).json()["sha256"]
        == hashlib.sha256(content).hexdigest()
    )


def test_an_upload_resumes_after_the_server_is_killed(new_lab, glove_file):
    lab, content = new_lab("--no-worker"), glove_file.read_bytes()
    upload = begun(lab.educator, "glove.csv", len(content))
    with stall(lab, upload, content, after=len(content) * 6 // 10):
        lab.server.kill()
        lab.server.wait()
    lab.start()
    offset = offset_of(lab.educator, upload)
    lab.educator.continue_upload(upload, offset, content[offset:])
    recording = lab.educator.attach(lab.educator.add_session(), "recordings", upload).json()
    assert lab.educator.get(f"/recordings/{recording['id']}/original").content == content


def test_attaching_twice_makes_one_recording(lab):
    session, upload = lab.educator.add_session(), begun(lab.educator, "a.csv", 3)
    lab.educator.continue_upload(upload, 0, b"abc")
    first, second = (lab.educator.attach(session, "recordings", upload).json() for _ in range(2))
    assert first["id"] == second["id"]
    assert len(lab.educator.report(session)["recordings"]) == 1


def test_the_limit_is_checked_before_the_first_byte(lab):
    refusal = lab.educator.begin_upload("huge.mov", 8 * 10**9 + 1)
    assert refusal.status_code == 413
    assert refusal.json()["detail"] == "huge.mov is over the limit of 8.0GB."


def test_an_empty_file_is_refused_by_name(lab):
    assert "blank.csv is empty" in lab.educator.begin_upload("blank.csv", 0).json()["detail"]


def test_an_upload_takes_no_gap_and_no_excess(lab):
    upload = begun(lab.educator, "a.csv", 4)
    assert lab.educator.continue_upload(upload, 2, b"cd").status_code == 409
    assert lab.educator.continue_upload(upload, 0, b"abcde").status_code == 413
    assert offset_of(lab.educator, upload) == 0


def test_an_upload_belongs_to_whoever_began_it(lab):
    upload = begun(lab.educator, "a.csv", 3)
    assert lab.admin.continue_upload(upload, 0, b"abc").status_code == 404
    lab.educator.ok("DELETE", f"/uploads/{upload}", headers=TUS)
    assert lab.educator.ask_offset(upload).status_code == 404


def test_files_of_one_name_are_kept_apart_and_a_duplicate_is_pointed_out(lab, tmp_path):
    session, name = lab.educator.add_session(), "Zoë 手 🧤.csv"
    for content in (f"one {session['id']}", f"two {session['id']}", f"one {session['id']}"):
        (tmp_path / "file").write_text(content)
        recording = lab.educator.upload(session, "recordings", tmp_path / "file", name=name)
        download = lab.educator.get(f"/recordings/{recording['id']}/original")
        assert download.text == content
        assert quote(name) in download.headers["content-disposition"]
    duplicates = [each["duplicate_of"] for each in lab.educator.report(session)["recordings"]]
    assert duplicates == [None, None, {"session_id": session["id"], "name": name}]


def test_a_stalled_request_that_wakes_cannot_alter_the_original(lab):
    client, content = lab.educator, b"0123456789"
    upload = begun(client, "a.csv", len(content))
    with stall(lab, upload, content, after=6) as line:
        client.continue_upload(upload, 6, content[6:])
        recording = client.attach(client.add_session(), "recordings", upload).json()
        line.sendall(b"late")
        line.recv(1000)
    assert client.get(f"/recordings/{recording['id']}/original").content == content


def test_an_upload_whose_bytes_were_not_restored_starts_again(lab):
    upload = begun(lab.educator, "a.csv", 4)
    lab.educator.continue_upload(upload, 0, b"ab")
    (lab.data_dir / "uploads" / UUID(upload).hex).unlink()
    assert offset_of(lab.educator, upload) == 0
    assert lab.educator.continue_upload(upload, 0, b"abcd").headers["Upload-Offset"] == "4"


@on_both
def test_more_writers_than_the_usual_pool_has_threads_are_all_served(lab):
    with ThreadPoolExecutor(60) as pool:
        uploads = set(pool.map(lambda _: begun(lab.educator, "a.csv", 1), range(60)))
    assert len(uploads) == 60
