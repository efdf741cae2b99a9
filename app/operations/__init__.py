"""What an operator does: status, backup, restore and check."""
