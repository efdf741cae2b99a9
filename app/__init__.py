"""The web service and the command line, in groups that each import only those below them."""
