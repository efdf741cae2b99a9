"""Refining a detector on a lab's own videos, one job a cycle."""
