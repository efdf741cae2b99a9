"""Videos, and the hands tracked in them."""
