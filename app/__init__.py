"""The web service and the command line, in groups that each import only those below them."""

import gc

# At Python's default of 700, a quarter of every process's start goes on walking its own imports.
gc.set_threshold(20_000)
