"""Frames whose boxes people correct, to train detectors on or to check them with."""
