"""Break a working lab again and again, then see what it has kept. See docs/benchmarks.md."""
