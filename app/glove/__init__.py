"""Glove recordings, and the devices that say how to read them."""
