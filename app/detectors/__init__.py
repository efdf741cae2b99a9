"""Hand detectors, the cameras that use them, and the teacher."""
