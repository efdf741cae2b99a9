"""Training a detector on datasets."""
