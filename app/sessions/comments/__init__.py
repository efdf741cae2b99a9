"""Remarks on a session, or on a moment of its video."""
