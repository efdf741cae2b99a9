"""Labelled pictures: reading their common formats, splitting them by scene, and writing them."""
