"""Background work. The job row owns the state, and the broker carries only its id."""
