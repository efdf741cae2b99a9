"""One video: its tracking, a correction, and each copy that is made of it."""

from pathlib import Path

from benchmarks.speed.bench import API, COMMAND, PATIENCE_S, Bench
from benchmarks.speed.glove import upload_in_page
from benchmarks.video_copies import write_loop
from surehand.detector.synthetic.video import write_demo_video
from tests.support.services import wait_until

_CLIP_S = 10


def measure(bench: Bench) -> None:
    write_demo_video(clip := bench.new_path(".mp4"), seed=bench.seed, seconds=_CLIP_S)
    # The first use of a detector converts it, once for the lab and once for the command.
    bench.api.upload(bench.api.add_session(), "videos", clip)
    bench.run("video", "track", clip, "--out", bench.new_path(".csv"))
    bench.finish_jobs()
    for seconds in bench.sizes(_CLIP_S, "s of 360p"):
        file = write_loop(clip, bench.new_path(".mp4"), seconds=seconds)
        with bench.timing("`video track`", COMMAND):
            bench.run("video", "track", file, "--out", bench.new_path(".csv"))
        upload_in_page(bench, "Video upload to metrics", file, until="Hands found by")
        _through_the_api(bench, file)


def _through_the_api(bench: Bench, file: Path) -> None:
    api, session = bench.api, bench.api.add_session()
    camera, masking = (api.ok("POST", "/cameras", {"name": n + file.stem}) for n in "ab")
    view = {"revision": api.read(f"/cameras/{masking['id']}/view")["revision"]}
    view |= {"reference_frame": None, "known_length": None, "masks": {"hands_only": True}}
    api.ok("PUT", f"/cameras/{masking['id']}/view", view)

    def wait_for(field: str) -> None:
        wait_until(lambda: api.read(video)[field], seconds=PATIENCE_S)

    with bench.timing("Video upload to metrics", API):
        video = f"/videos/{api.upload(session, 'videos', file, camera_id=camera['id'])['id']}"
        wait_for("tracking")
    bench.finish_jobs()
    bench.repeat("Ten seconds of tracks", API, lambda: api.read(f"{video}/tracks", end_s=10))
    with bench.timing("A correction, measured again", API):
        api.ok("PUT", f"{video}/corrections", {"start_s": 1})
        wait_for("tracking")
    bench.finish_jobs()
    for feature, other in (("Masked copy: hands only", masking), ("Playback copy", camera)):
        with bench.timing(feature, API):
            assert not api.ok("PUT", f"{video}/camera", {"camera_id": other["id"]})["playable"]
            wait_for("playable")
        bench.finish_jobs()
    with bench.timing("Annotated MP4", API):
        api.ok("POST", f"{video}/annotated")
        wait_for("has_annotated")
