"""Who hears of which jobs, and for how long."""


def test_a_trainees_event_stream_carries_only_their_own_jobs(lab, glove_file):
    theirs, others = lab.educator.add_session(), lab.educator.add_session()
    trainee = lab.invite("trainee", theirs["subject"])
    for session in (others, theirs):
        lab.educator.upload(session, "recordings", glove_file)
    with trainee.stream("GET", "/events") as stream:
        for line in filter(lambda line: line.startswith("data:"), stream.iter_lines()):
            assert theirs["id"] in line
            if "assess_session" in line and '"done"' in line:
                break


def test_an_event_stream_ends_when_its_token_is_revoked(lab):
    client = lab.invite("trainee", lab.educator.add_subject())
    with client.stream("GET", "/events") as stream:
        client.ok("DELETE", f"/tokens/{client.read('/tokens')['items'][0]['id']}")
        assert list(stream.iter_lines()) == []
