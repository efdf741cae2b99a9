"""A task's example: the only way that a trainee sees someone else's movement."""
