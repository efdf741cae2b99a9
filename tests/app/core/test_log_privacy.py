"""A lab is led through sign-ins, searches, bad files and forced errors, and its log searched."""

import socket

from sqlalchemy import text

from tests.support.databases import database_of, on_postgres
from tests.support.lab import PASSWORD, Client

PERSON = {"name": "Zelda Quixote", "code": "QUIXOTE7", "email": "quixote@example.org"}


# Of the two databases, only Postgres quotes values in its errors.
@on_postgres
def test_the_log_holds_no_secret_and_no_personal_data(new_lab, backend):
    lab = new_lab(log_level="debug", **backend())
    subject = lab.admin.add_subject(**PERSON)
    trainee, browser = lab.invite("trainee", subject, PERSON["email"]), Client(lab.url)
    for password in ("quixote's guess", ["quixote"], PASSWORD):
        browser.post("/auth/sign-in", json={"email": PERSON["email"], "password": password})
    link = lab.admin.ok("POST", f"/accounts/{trainee.account['id']}/password-link")["url"]
    lab.admin.read("/subjects", search=PERSON["name"])
    for path in ("/subjects/Quixote", "/Quixote", f"{lab.url}/Quixote?token={trainee.token}"):
        browser.get(path, headers={"Referer": link, "User-Agent": "Quixote"})
    browser.get("/about", headers={"Host": "quixote.example.org", "X-Forwarded-For": "192.0.2.7"})
    with socket.create_connection(("127.0.0.1", lab.port)) as line:
        line.sendall(b"Quixote is no request\r\n\r\n")

    session = lab.admin.add_session(subject)
    files = {"file": ("Quixote.csv", b"Zelda Quixote,1\n")}
    lab.admin.ok("POST", f"/sessions/{session['id']}/recordings", files=files)
    lab.admin.post("/roster/preview", files=files)
    broken_form = {"Content-Type": "multipart/form-data; boundary=Quixote"}
    lab.admin.post("/roster/preview", content=b"Zelda Quixote", headers=broken_form)
    lab.admin.wait_for_jobs()

    with database_of(lab) as db:
        db.execute(text("ALTER TABLE subject RENAME COLUMN email TO gone"))
    assert lab.admin.post("/subjects", json=PERSON | {"code": "Quixote"}).status_code >= 500
    with database_of(lab) as db:
        db.execute(text("ALTER TABLE subject RENAME COLUMN gone TO email"))
        # Reading this raises an error that quotes it, in the server and in a job.
        recording = db.execute(text("UPDATE recording SET device = '[\"Quixote\"]' RETURNING id"))
        assert recording.all()
        db.execute(text("UPDATE job SET state = 'failed'"))
    assert lab.admin.get(f"/sessions/{session['id']}/report").status_code == 500
    for job in lab.admin.read("/jobs")["items"]:
        lab.admin.post(f"/jobs/{job['id']}/retry")
    lab.admin.wait_for_jobs()
    lab.stop()

    log = lab.log.read_text().lower()
    assert log.count("traceback") >= 3
    private = ["quixote", "zelda", "@example.org", "192.0.2.7", PASSWORD, link.split("#")[1]]
    private += [lab.admin.token, trainee.token, *browser.cookies.values()]
    assert [line for line in log.splitlines() if any(p.lower() in line for p in private)] == []
