"""Videos, their cameras, their copies and the detectors that track them."""
