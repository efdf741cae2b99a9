"""Hand detectors, the cameras that use them, and their refinement."""
