"""Raters' scores, and the queue that hands out blind work."""
