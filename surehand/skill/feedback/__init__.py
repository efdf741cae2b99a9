"""Where a trainee stands against the experts, in figures and in words."""
