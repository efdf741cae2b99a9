"""Metrics of any hand movement, whether a glove or a camera saw it."""
