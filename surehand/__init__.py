"""Surehand's science as a library: arrays and files in, results out."""

__version__ = "0.2.0"
