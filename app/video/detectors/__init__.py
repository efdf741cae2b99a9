"""Hand detectors, and the teacher."""
