"""A whole lab on disk: its release, its locks, its archives and what is set aside."""
