"""Saved ways of reading a glove's files."""
