"""Fuzz each parser with atheris: `python -m benchmarks.fuzz_parsers OUT [--seconds N] [NAME...]`.

A fault is any error but `InputError`, a crash, 3 s of CPU on one input, or 1 GB of memory. The
inputs that caused one are left in OUT, and a later run goes on from what an earlier one has found.
"""

import argparse
import re
import subprocess
import sys
import time
import traceback
import warnings
from itertools import product
from pathlib import Path

import atheris

WORDS = [
    *("nan", "inf", "-inf", "1e308", "-1e308", "1e-320", "1e999", "0", "-1", "9" * 20, "9" * 400),
    *(
        "null",
        "[]",
        "{}",
        "\\ud800",
        "\0",
        "²",
        "٣",
        "\u0130",
        "\u017f",
        "\ufeff",
        "../",
        "a" * 300,
    ),
    *("9999-12-31", "0001-01-01", "XFD1048576", "!!int ", "!!bool ", "!!timestamp ", "<<: "),
]


def fuzz(name: str, out: Path, seconds: int) -> None:
    with atheris.instrument_imports(include=["surehand", "app"]):
        from tests.fuzz.parsers import PARSERS
    parser, corpus, seen = PARSERS[name], out / name, set()
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(parser.seeds):
        parser.feed(seed)  # A seed that is refused would leave the parser untried.
        (corpus / f"seed{number}").write_bytes(seed)

    def try_one(data: bytes) -> None:
        started = time.process_time()
        try:
            parser.survive(data)
            assert time.process_time() - started < 3, "too slow"
        except BaseException as error:  # A panic in Rust is no Exception.
            last = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), last.filename, last.lineno)) not in seen:
                seen.add(place)
                (out / f"{name}-fault-{len(seen)}").write_bytes(data)
                traceback.print_exc()

    warnings.simplefilter("ignore")
    # Long runs of one character find patterns that backtrack, which short inputs hide.
    for seed, filler in product(parser.seeds[:2], b' \t0a,:.-"([\n'):
        for place in (0, 9, len(seed) * 4 // 5):
            try_one(seed[:place] + bytes([filler]) * 40_000 + b"!" + seed[place:])
    options = [f"-max_total_time={seconds}", "-timeout=60", "-rss_limit_mb=1000", "-max_len=8192"]
    files = [f"-dict={out}/words", f"-artifact_prefix={out}/{name}-fault-", str(corpus)]
    atheris.Setup([sys.argv[0], "-print_final_stats=1", *options, *files], try_one)
    atheris.Fuzz()


def fuzz_each(names: list[str], out: Path, seconds: int) -> bool:
    """Each in a process of its own, which a crash may end."""
    out.mkdir(exist_ok=True)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
    (out / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    sound = True
    for name in names:
        for earlier in out.glob(f"{name}-fault-*"):
            earlier.rename(out / name / earlier.name)
        log = out / f"{name}.log"
        command = [sys.executable, "-m", __spec__.name, out, name, f"--seconds={seconds}", "--here"]
        with log.open("w") as file:
            failed = subprocess.run(command, stdout=file, stderr=file, check=False).returncode
        runs = re.findall(r"executed_units: (\d+)", log.read_text(errors="replace")) or ["?"]
        faults = len(list(out.glob(f"{name}-fault-*"))) or int(bool(failed))
        print(f"{name}: {runs[-1]} inputs, {faults} faults", flush=True)
        sound &= not faults
    return sound


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("out", type=Path)
    options.add_argument("names", nargs="*")
    options.add_argument("--seconds", type=int, default=60, help="For each parser")
    options.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    given = options.parse_intermixed_args()
    if given.here:
        fuzz(given.names[0], given.out, given.seconds)
    else:
        from tests.fuzz.parsers import PARSERS

        sys.exit(not fuzz_each(given.names or list(PARSERS), given.out, given.seconds))
