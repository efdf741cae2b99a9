"""Teaching detectors: from a lab's own videos, and from labelled datasets."""
