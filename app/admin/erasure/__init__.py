"""Removing a person and all that was measured of them."""
