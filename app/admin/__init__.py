"""Running a lab: the bin, erasure, backups, its status and the audit page."""
