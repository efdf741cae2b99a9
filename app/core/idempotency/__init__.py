"""Creating a record once, however often a client repeats the request."""
