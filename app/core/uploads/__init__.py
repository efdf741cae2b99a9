"""Receiving files: resumably, or in one request."""
