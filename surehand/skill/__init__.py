"""Skill models: feature selection, training, validation and scoring."""
