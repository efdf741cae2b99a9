"""The jobs that a caller may see, and their changes as they happen."""
