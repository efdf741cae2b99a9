"""The web service and the command line, with one package for each subject."""
