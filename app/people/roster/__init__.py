"""The list of subjects as a spreadsheet, in and out."""
