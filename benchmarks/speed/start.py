"""Starting the command, a new lab's server, and the first page."""

from benchmarks.speed.bench import API, COMMAND, PAGE, Bench, load


def measure(bench: Bench) -> None:
    bench.repeat("`surehand --help`", COMMAND, lambda: bench.run("--help"), limit=0.3)
    with bench.timing("A new lab's server is ready", API, limit=3):
        assert bench.lab.url
    page, scripts = bench.new_page(), []
    page.on("request", lambda sent: sent.url.endswith(".js") and scripts.append(sent))
    with bench.timing("The first page, with an empty cache", PAGE):
        load(page, "/")
    # Whatever it goes on to fetch unasked counts too.
    page.wait_for_timeout(1000)
    kilobytes = sum(each.sizes()["responseBodySize"] for each in scripts) / 1000
    assert kilobytes
    bench.record("Its compressed JavaScript", PAGE, kilobytes, unit="kB", limit=300)
