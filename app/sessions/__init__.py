"""One subject doing one task on one date."""
