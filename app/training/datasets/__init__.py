"""Labelled pictures that detectors are pre-trained on and compared on."""
