"""Skill models: their training data, versions and scores."""
