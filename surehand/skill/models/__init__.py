"""The recipes, and the score that a trained model gives."""
