"""Masks, and the copies of a video that carry them."""
