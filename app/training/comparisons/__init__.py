"""Detectors scored side by side on datasets."""
