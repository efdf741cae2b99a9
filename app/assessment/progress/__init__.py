"""Attempts over time: learning curves, pass marks, the dashboard and sign-off."""
