"""Background jobs: each loads rows, calls the library and saves rows."""
