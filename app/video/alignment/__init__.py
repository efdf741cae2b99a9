"""Putting a session's videos and recordings on one clock."""
