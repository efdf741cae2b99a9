"""Background work. A job row says how it is going, and the broker carries only its id."""
