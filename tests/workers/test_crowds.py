"""Many things at once."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.databases import on_both

pytestmark = on_both


def test_files_sent_together_to_one_session_are_all_measured(lab, simulated_files):
    together, in_turn = lab.educator.add_session(), lab.educator.add_session()
    files = [file for _, file in simulated_files[:4]]
    with ThreadPoolExecutor(len(files)) as pool:
        list(pool.map(lambda file: lab.educator.upload(together, "recordings", file), files))
    for file in files:
        lab.educator.upload(in_turn, "recordings", file)
    first, second = (lab.educator.report(session) for session in (together, in_turn))
    assert first["session"]["status"] == "ready"
    assert first["glove"]["metrics"] == second["glove"]["metrics"] != []
