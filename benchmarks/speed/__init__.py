"""The parts of `python -m benchmarks`. See docs/benchmarks.md."""
