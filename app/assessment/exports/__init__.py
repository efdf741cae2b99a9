"""What leaves the lab: summaries as PDF, and pseudonymous data for research."""
