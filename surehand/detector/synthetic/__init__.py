"""Generated hands, and artificial gloves on real ones."""
