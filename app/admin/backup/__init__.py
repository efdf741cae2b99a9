"""Backing a lab up, restoring, checking and upgrading it."""
