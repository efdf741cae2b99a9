"""Deleted sessions and files, which can be brought back for a while."""
