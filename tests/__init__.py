"""The tests mirror the source tree. What they share is in `support`."""
