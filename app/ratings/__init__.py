"""Raters' scores, the queue that hands out blind work, and how well raters agree."""
