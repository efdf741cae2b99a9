"""One subject's one attempt at one task, and what comes with it."""
