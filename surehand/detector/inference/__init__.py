"""Running a detector on pictures."""
