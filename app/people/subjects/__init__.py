"""The people who are measured."""
