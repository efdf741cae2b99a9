"""What was measured in each session, and which of its files counts."""
