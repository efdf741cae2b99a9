"""Raters' scores."""
