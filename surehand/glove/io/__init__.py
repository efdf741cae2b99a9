"""Glove files: delimited text and spreadsheets in, signals out."""
